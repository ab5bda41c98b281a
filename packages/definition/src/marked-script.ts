import type { ConfigProblem } from "./action-metadata.js";
import { type Code, type CodeValue, partsOf } from "./code.js";
import { textOf } from "./value.js";

export interface Slot extends CodeValue {
  /** An identifier that stands in the script for this value, and occurs nowhere else in it. */
  marker: string;
  /** Its index among the code's parts. */
  part: number;
  /** Where the marker is in the script. */
  start: number;
}

/** A script that a parser can read: its authored and raw text, with a marker in the place of each value. */
export interface MarkedScript {
  text: string;
  slots: Slot[];
  /** What every marker begins with. */
  prefix: string;
  hasRaw: boolean;
  slotsIn(text: string): Slot[];
  /** The part, and the place in it, that a position in `text` came from. */
  locate(position: number): Pick<ConfigProblem, "part" | "offset">;
}

/** The first half of binding. The action then makes each marker refer to its value, which it sends apart from the text. */
export function markScript(code: Code): MarkedScript {
  const parts = partsOf(code);
  // A raw value is absent while the playbook is only being checked.
  const pieces = parts.map((part) =>
    "text" in part ? part.text : part.raw ? ("value" in part ? textOf(part.value) : "raw") : undefined,
  );
  let prefix = "__catalyst_";
  while (pieces.some((piece) => piece?.includes(prefix))) prefix += "x";

  let text = "";
  const slots: Slot[] = [];
  const starts = parts.map((part, index) => {
    const start = text.length;
    const marker = `${prefix}${slots.length}_`;
    if (!("text" in part) && !part.raw) slots.push({ ...part, marker, part: index, start });
    text += pieces[index] ?? marker;
    return start;
  });
  const markers = new RegExp(`${prefix}(\\d+)_`, "g");
  return {
    text,
    slots,
    prefix,
    hasRaw: parts.some((part) => "raw" in part && part.raw),
    slotsIn: (piece) => [...piece.matchAll(markers)].flatMap(([, index]) => slots[Number(index)] ?? []),
    locate(position) {
      const within = Math.max(0, Math.min(position, text.trimEnd().length - 1));
      const part = starts.findLastIndex((start) => start <= within);
      return "text" in (parts[part] ?? {}) ? { part, offset: within - (starts[part] ?? 0) } : { part };
    },
  };
}

/** A warning for each `raw()` in the config's `property`, for an action's `check`. */
export function rawWarnings(code: Code, property = "code"): ConfigProblem[] {
  return partsOf(code).flatMap((part, index): ConfigProblem[] => {
    if ("text" in part || !part.raw) return [];
    const message = `${part.source} is pasted into the script, so whatever it holds will run.`;
    const guidance = "Drop raw() unless you trust the value as you trust the playbook.";
    return [{ code: "RawValue", severity: "warning", message, guidance, at: [property], part: index }];
  });
}
