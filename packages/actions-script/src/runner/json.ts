import { exactNumber, parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { Failure, Request } from "./protocol.js";
import { StepError } from "./step-error.js";

/** Room for what a request holds beside its value. */
const ENVELOPE_BYTES = 1024;

export function encodeRequest(request: Request, valueBytes: number): Buffer {
  const bytes = Buffer.from(`${stringifyJson(request, refuseLoss)}\n`);
  if (!("value" in request) || bytes.length <= valueBytes + ENVELOPE_BYTES) return bytes;
  throw new StepError({
    code: "ValueTooLarge",
    message: `The script gave a value of ${bytes.length} bytes, and a value may hold ${valueBytes}.`,
    guidance: "Write it to a file and pass its path, or raise limits.valueBytes in .xe/config.yaml.",
  });
}

/** JSON would silently turn each of these into `{}`. A small bigint becomes a plain number. */
function refuseLoss(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return exactNumber(String(value));
  if (!(value instanceof Map || value instanceof Set || value instanceof Promise)) return value;
  throw new TypeError(`A ${value.constructor.name} is not JSON data. Await it, or make a list or a map of it.`);
}

/** A reply is the key that marks its unusable values, if it has any, then a space, then JSON. */
export function decodeReply(reply: string): unknown {
  const space = reply.indexOf(" ");
  const unusableKey = reply.slice(0, space);
  const data = parseJson(reply.slice(space)) as { value?: unknown };
  if (unusableKey) guardUnusable(data, unusableKey);
  return data.value;
}

/** The script may be given big integers, so its own `JSON.stringify` has to write them. */
export function keepDigitsInStringify(): void {
  JSON.stringify = stringifyJson as typeof JSON.stringify;
}

/** Output that was too long or not text fails when it is read, and leaves the rest of its step's value usable. */
function guardUnusable(value: unknown, unusableKey: string): void {
  if (typeof value !== "object" || value === null) return;
  for (const [name, inner] of Object.entries(value)) {
    const failure: Failure | undefined = inner?.[unusableKey];
    if (!failure) {
      guardUnusable(inner, unusableKey);
      continue;
    }
    Object.defineProperty(value, name, {
      get() {
        throw new StepError(failure);
      },
    });
  }
}
