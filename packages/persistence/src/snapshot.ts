import { type PlaybookState, StateError } from "@catalyst/definition";
import { isRecord, messageOf, parseJson, stringifyJson } from "@catalyst/definition/kit";
import { onDisk, quietly, textIfPresent } from "./disk.js";

export interface Snapshot {
  state: PlaybookState;
  /** It was derived from a journal, so it is not enough to resume from. */
  derived: boolean;
}

const RESTORE = "Restore the file from git or a backup, or delete it and start a new run.";

export function snapshotText(state: PlaybookState, derived: boolean): string {
  // A `PlaybookContext` is a state too, but its playbook is not saved.
  const saved = { ...state, playbook: undefined, derivedFromJournal: derived || undefined };
  return `${toJson(saved, `The state of run ${state.runId}`, 2)}\n`;
}

export function toJson(value: unknown, what: string, indent?: number): string {
  try {
    return stringifyJson(value, undefined, indent);
  } catch (error) {
    if (messageOf(error) === "Invalid string length") {
      const guidance = "Pass large data through files, and keep their paths in variables.";
      throw new StateError(`${what} is over Node's limit of 512 MB for one text.`, "StateTooLarge", guidance, error);
    }
    const message = `${what} is not JSON data: ${messageOf(error)}`;
    throw new StateError(message, "StateNotSerializable", "Use only text, numbers, booleans, lists and maps.", error);
  }
}

/** Undefined when there is no such file. */
export function readSnapshot(path: string): Snapshot | undefined {
  const text = onDisk(`read ${path}`, () => textIfPresent(path));
  if (text === undefined) return undefined;
  let parsed: unknown;
  try {
    parsed = parseJson(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new StateError(`${path} is not valid JSON: ${messageOf(error)}`, "StateCorrupted", RESTORE, error);
  }
  if (!isRecord(parsed) || typeof parsed.runId !== "string" || typeof parsed.playbookName !== "string") {
    throw new StateError(`${path} lacks a "runId" or a "playbookName".`, "StateInvalid", RESTORE);
  }
  const { derivedFromJournal, ...state } = parsed;
  return { state: state as unknown as PlaybookState, derived: derivedFromJournal === true };
}

/** The state, if it can be read. */
export function peekState(path: string): PlaybookState | undefined {
  return quietly(() => readSnapshot(path))?.state;
}
