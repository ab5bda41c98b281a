import { stringifyJson } from "@catalyst/definition/kit";

/** A guided playbook as it is recorded, and as `playbook_parsed.json` shows it. Keys of the author's own are kept. */
export interface GuidedPlaybook {
  name: string;
  version?: string;
  description?: string;
  goal?: string;
  variables: Record<string, unknown>;
  constraints: Record<string, unknown>;
  steps: GuidedStep[];
  metadata?: unknown;
}

export interface GuidedStep {
  id: string;
  goal: string;
  inputs: Item[];
  actions: Item[];
  outputs: Item[];
  exit_criteria: Item[];
  /** Complete: where the author gave none at all, each step has the one before it. */
  depends_on: string[];
  condition?: string;
  routing?: string;
  validation: Gate[];
}

export const STEP_KEYS: readonly string[] = [
  "id",
  "goal",
  "inputs",
  "actions",
  "outputs",
  "exit_criteria",
  "depends_on",
  "condition",
  "routing",
  "validation",
] satisfies (keyof GuidedStep)[];

/** A line of a list, or one with lines beneath it. */
export type Item = string | { [heading: string]: Item[] };

/** The first key is the kind of gate, such as `{file_exists: "notes.md"}`. */
export type Gate = Record<string, string>;

export type Variables = Readonly<Record<string, unknown>>;

/** Every line of the items, with how deep it lies. */
export function linesOf(items: Item[], depth = 0): { text: string; depth: number }[] {
  return items.flatMap((item) =>
    typeof item === "string"
      ? { text: item, depth }
      : Object.entries(item).flatMap(([text, inner]) => [{ text: `${text}:`, depth }, ...linesOf(inner, depth + 1)]),
  );
}

/** Fills each `{name}` that is a variable. A variable may use others; one that uses itself is left as it stands. */
export function render(text: string, variables: Variables, within: string[] = []): string {
  return text.replace(/\{([\p{L}\p{N}_-]+)\}/gu, (placeholder, name: string) => {
    if (!Object.hasOwn(variables, name) || within.includes(name)) return placeholder;
    const value = variables[name];
    if (typeof value !== "string") return stringifyJson(value);
    return name === "run_dir" || name === "run_id" ? value : render(value, variables, [...within, name]);
  });
}
