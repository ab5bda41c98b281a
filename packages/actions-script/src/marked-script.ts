import { type Code, type CodeValue, partsOf, textOf } from "@catalyst/definition";

export interface Slot extends CodeValue {
  /** An identifier that stands in the script for this value, and occurs nowhere else in it. */
  marker: string;
  /** Its index among the code's parts. */
  part: number;
  /** Where the marker is in the script. */
  start: number;
}

export interface MarkedScript {
  text: string;
  slots: Slot[];
  /** Where each part begins in `text`. */
  starts: number[];
}

/** The script's authored and raw text, with a marker in the place of each value. */
export function markScript(code: Code): MarkedScript {
  const parts = partsOf(code);
  const pieces = parts.map((part) => ("text" in part ? part.text : part.raw ? textOf(part.value) : undefined));
  let prefix = "__catalyst_";
  while (pieces.some((piece) => piece?.includes(prefix))) prefix += "x";
  const script: MarkedScript = { text: "", slots: [], starts: [] };
  for (const [index, part] of parts.entries()) {
    const [marker, start] = [`${prefix}${index}_`, script.text.length];
    if (!("text" in part) && !part.raw) script.slots.push({ ...part, marker, part: index, start });
    script.starts.push(start);
    script.text += pieces[index] ?? marker;
  }
  return script;
}

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Asks Node itself, which spares a valid script the loading of a parser. The function is never called. */
export function compiles(body: string): boolean {
  try {
    new AsyncFunction(body);
    return true;
  } catch {
    return false;
  }
}
