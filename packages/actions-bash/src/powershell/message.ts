import { CatalystError, textOf } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import { isNumeric } from "@catalyst/definition/kit";

/**
 * What the runner reads: a line for the script, one for each value, and `end`. Fields are a letter for the type and
 * then base64, since ConvertFrom-Json would turn text that looks like a date into one.
 */
export function messageFor({ text, slots, prefix }: MarkedScript, strict: boolean): string {
  const script = text.replace(new RegExp(`${prefix}\\d+_`, "g"), (marker) => `\${${marker}}`);
  const lines = [[script, prefix, strict].map(field).join(" "), ...slots.map(lineFor), "end"];
  return lines.join("\n");
}

/** The marker, the placeholder, the value as text, whether it is a list, and then the value itself or its items. */
function lineFor({ marker, source, value }: Slot): string {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.some((item) => typeof item === "string" && item.includes("\0"))) {
    throw new CatalystError(
      `${source} holds a NUL character, which cannot be passed to a program.`,
      "PowerShellInvalidValue",
      "Pass it in a file, or as base64. If a step printed it, that step's log file has all of it: see `catalyst logs`.",
    );
  }
  return [marker, source, textOf(value), Array.isArray(value), ...items].map(field).join(" ");
}

function field(value: unknown): string {
  let type = "s";
  if (value === undefined || value === null) type = "n";
  else if (typeof value === "boolean") type = "b";
  else if (isNumeric(value) && /^-?\d+$/.test(String(value)) && Math.abs(Number(value)) < 2 ** 63) type = "i";
  else if (typeof value === "number") type = "d";
  return type + Buffer.from(textOf(value)).toString("base64");
}
