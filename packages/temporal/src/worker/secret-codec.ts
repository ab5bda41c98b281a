import { parseJson, stringifyJson } from "@catalyst/definition/kit";
import type { PlaybookEngine } from "@catalyst/engine";
import type { EffectRequest } from "@catalyst/engine/internal";
import type { Payload, PayloadCodec } from "@temporalio/common";
import { beginsWith } from "../blob-codec.js";

/** An activity's result that names secrets. The workflow gets their values in its place. */
export interface Reveal {
  catalystReveal: { env: string[] } | { step: EffectRequest };
}

/**
 * Reads secrets on the worker, as a payload goes from the history into the workflow's memory. It throws where this
 * worker lacks one, so that the task goes to a worker that has it.
 */
export function secretCodec(engine: PlaybookEngine, env: Readonly<Record<string, string | undefined>>): PayloadCodec {
  const read = (name: string): [string, string] => {
    const value = env[name];
    if (!value) throw new Error(`The secret ${name} is not set on this worker.`);
    return [name, value];
  };
  const reveal = async (payload: Payload): Promise<Payload> => {
    if (!beginsWith(payload, "catalystReveal")) return payload;
    const { catalystReveal: wanted } = parseJson(Buffer.from(payload.data ?? []).toString()) as Reveal;
    const value =
      "env" in wanted ? Object.fromEntries(wanted.env.map(read)) : await engine.performer.reveal(wanted.step);
    return { ...payload, data: Buffer.from(stringifyJson(value)) };
  };
  return { encode: async (payloads) => payloads, decode: (payloads) => Promise.all(payloads.map(reveal)) };
}
