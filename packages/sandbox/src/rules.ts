import { CatalystError, type SandboxSetting } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";

export const GRANTS = ["network", "write", "read", "env"] as const;
const LISTS = [...GRANTS, "hide", "readOnly"] as const;

export type Rules = Record<(typeof LISTS)[number], string[]>;

/** One `sandbox` key, evaluated. Its paths start at `folder`. */
export interface Declaration extends Rules {
  folder: string;
}

/** What a playbook or a step hands down. With no declaration, a step is not confined and only gets the guard. */
export interface Policy {
  declarations: Declaration[];
  /** How many of them are those of calling playbooks, which nothing within may lift or widen. */
  sealed: number;
  /** The playbooks that the run is known to load. */
  playbooks: string[];
  /** The run's folder for artifacts, which is the one place among Catalyst's own that `write` can open. */
  artifacts?: string;
}

export function isOptional(setting: SandboxSetting | undefined): boolean {
  return setting === "auto" || (typeof setting === "object" && setting.auto === true);
}

/** Reads a setting whose placeholders are filled in. A placeholder in a list may have given a list, or nothing. */
export function rulesOf(setting: unknown): Rules {
  if (setting !== true && setting !== "auto" && !isRecord(setting))
    throw invalid(`"sandbox" cannot be ${JSON.stringify(setting)}.`, "Write true, false, auto or a map.");
  const given = isRecord(setting) ? setting : {};
  const unknown = Object.keys(given).find(
    (key) => key !== "auto" && key !== "when" && !(LISTS as readonly string[]).includes(key),
  );
  if (unknown !== undefined)
    throw invalid(`"sandbox" has no key "${unknown}".`, didYouMean(unknown, LISTS, `Use ${LISTS.join(", ")}.`));
  const listOf = (key: keyof Rules): string[] =>
    [given[key]].flat(2).flatMap((entry) => {
      if (typeof entry === "string") return entry.trim() || [];
      if (entry === undefined || entry === null) return [];
      throw invalid(`"sandbox.${key}" holds ${JSON.stringify(entry)}, which is not text.`, "Give a list of texts.");
    });
  return Object.fromEntries(LISTS.map((key) => [key, listOf(key)])) as Rules;
}

export function invalid(message: string, guidance: string): CatalystError {
  return new CatalystError(message, "InvalidSandbox", guidance);
}
