import type { ConfigProblem } from "@catalyst/definition";
import { bodyFault } from "./body.js";
import type { HttpBodyConfig } from "./config.js";
import { headerValue } from "./headers.js";
import { urlProblems } from "./url.js";

const isComputed = (value: unknown): boolean => typeof value === "string" && value.includes("{{");

/** What the step would refuse. These are hints, since a playbook may never reach the step, or may handle its error. */
export function checkConfig(config: HttpBodyConfig): ConfigProblem[] {
  const problems = [...urlProblems(String(config.url)), ...headerProblems(config), ...bodyProblems(config)];
  return problems.map((problem) => ({ ...problem, severity: "warning", hint: true }));
}

function headerProblems({ headers = {} }: HttpBodyConfig): ConfigProblem[] {
  return Object.entries(isComputed(headers) ? {} : headers).flatMap(([name, value]) => {
    try {
      if (!isComputed(name)) headerValue(name, isComputed(value) ? "" : String(value));
      return [];
    } catch (error) {
      const { code, message, guidance } = error as ConfigProblem;
      return { code, message, guidance, at: ["headers", name] };
    }
  });
}

function bodyProblems(config: HttpBodyConfig): ConfigProblem[] {
  const { headers = {}, body, bodyFile, files, contentType } = config;
  const type = contentType ?? Object.entries(headers).find(([name]) => /^content-type$/i.test(name))?.[1];
  const fault = [type, body, bodyFile, files].some(isComputed) ? undefined : bodyFault(config, String(type ?? ""));
  if (!fault) return [];
  const { code, message, guidance } = fault;
  return [{ code, message, guidance, at: [files ? "files" : "body"] }];
}
