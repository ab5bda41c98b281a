import { basename } from "node:path";
import type { ConfigProblem, Machine } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";
import { foreignBlockHints } from "../conversation/foreign-blocks.js";
import { textIfAny } from "../files/text.js";

const PLACEHOLDER = /(?<!\$)\{\{\s*(?:inputs\.)?([\w-]+)((?:\.[\w-]+)*)\s*\}\}/g;

/** Finds the placeholders of a Markdown playbook that would reach the agent unfilled. */
export function placeholderHints(file: string, inputs: unknown, { root, variableNames }: Machine): ConfigProblem[] {
  const text = textIfAny(file, root) ?? "";
  const hints = foreignBlockHints(text, ["path"], basename(file));
  if (variableNames === undefined || !(inputs === undefined || isRecord(inputs))) return hints;
  const known = [...Object.keys(inputs ?? {}), ...variableNames];
  const seen = new Set<string>();
  for (const { 0: placeholder, 1: name = "", 2: keys, index } of text.matchAll(PLACEHOLDER)) {
    if ((known.includes(name) && !keys) || seen.has(placeholder)) continue;
    seen.add(placeholder);
    const place = `${basename(file)}:${text.slice(0, index).split("\n").length}`;
    const guidance = keys
      ? "Only a plain name is filled in. Give the value a name under this step's `inputs`."
      : didYouMean(name, known, "Give it under this step's `inputs`.");
    const message = `Nothing fills ${placeholder} at ${place}, so the agent gets it as it is.`;
    hints.push({ code: "UnknownVariable", message, guidance, severity: "warning", hint: true, at: ["path"] });
  }
  return hints;
}
