import type { Masker, Playbook, RunReport } from "@catalyst/definition";
import { isNumeric, isRecord, parseEnvFile, parseJson, variableFor } from "@catalyst/definition/kit";
import type { PageServices } from "./services.js";

/** A shorter line of a secret, such as a closing brace, is too common in other text to be masked there. */
const SHORTEST_LINE = 8;

/** What to mask in the files that the page shows. Unlike the journal, they were not masked when they were written. */
export class PageSecrets {
  /** Those of every run that the page began, since runs share the workspace. */
  readonly #given = new Set<string>();

  constructor(private readonly services: PageServices) {}

  /** Remembers the secret ones among the inputs of a run that the page starts. */
  noteInputs({ inputs: declared = [] }: Pick<Playbook, "inputs">, given: Record<string, unknown>): void {
    for (const { name } of declared.filter(({ secret }) => secret)) {
      for (const [key, value] of Object.entries(given)) {
        if (sameName(key) === sameName(name)) this.note(value);
      }
    }
  }

  note(secret: unknown): void {
    for (const text of textsOf(secret)) this.#given.add(text);
  }

  /** `unknown` names the run's secret variables that this process has no value of, and so cannot be masked. */
  async maskerFor(report: RunReport): Promise<{ masker: Masker; unknown: string[] }> {
    const { playbooks, host, createMasker, actions, secretSourcesOf } = this.services;
    // A child that has not begun yet is not in the report, so all the project's playbooks count.
    const loaded = await Promise.allSettled(playbooks.list().map(({ path }) => playbooks.load(path)));
    const all = [
      report.playbook ?? [],
      ...loaded.map((one) => (one.status === "fulfilled" ? one.value.playbook : [])),
    ].flat();
    const sources = await secretSourcesOf(report.runId);
    const own = new Set([...(report.playbook?.secrets ?? []), ...sources.variables]);
    const tokens = Object.values(actions).flatMap(
      ({ dependencies }) => dependencies?.env?.filter(({ secret }) => secret) ?? [],
    );
    const names = [...own, ...all.flatMap(({ secrets = [] }) => secrets), ...tokens.map(({ name }) => name)];
    names.push(...all.flatMap(({ inputs = [] }) => inputs.flatMap((one) => (one.secret ? variableFor(one.name) : []))));
    const defaults = all.flatMap(({ inputs = [] }) =>
      inputs.flatMap((input) => (input.secret ? textsOf(input.default) : [])),
    );

    const files = new Set([...sources.envFiles, ...all.flatMap(({ envFile = [] }) => envFile)]);
    const environments = [host.env, ...Array.from(files, (file) => variablesIn(host, file))];
    const valuesOf = (name: string): string[] => environments.flatMap((variables) => variables[name] || []);

    const masker = createMasker();
    const values = [...names.flatMap(valuesOf), ...defaults, ...this.#given];
    for (const [at, text] of [...new Set(values.flatMap(withLines))].entries()) masker.add(String(at), text);
    return { masker, unknown: [...own].filter((name) => valuesOf(name).length === 0) };
  }
}

/** A file that cannot be read gives none, and the review then names the secrets that it lacks. */
function variablesIn({ files }: PageServices["host"], file: string): Record<string, string> {
  try {
    return parseEnvFile(files.readText(files.resolve(file)) ?? "", file);
  } catch {
    return {};
  }
}

/** A diff puts a sign before each line, and a file may have other line ends, so the whole is not enough. */
function withLines(secret: string): string[] {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  return [secret.trim(), ...lines.filter((line) => line.length >= SHORTEST_LINE)];
}

function textsOf(value: unknown): string[] {
  if (isNumeric(value)) return [String(value)];
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).flatMap(textsOf);
  if (typeof value !== "string") return [];
  try {
    // A form gives a list or a map as JSON.
    return /^\s*[[{]/.test(value) ? [value, ...textsOf(parseJson(value))] : [value];
  } catch {
    return [value];
  }
}

/** An input may be given as `apiKey` or as `api-key`. */
function sameName(name: string): string {
  return name.replace(/[-_]/g, "").toLowerCase();
}
