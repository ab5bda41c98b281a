import { type Answer, CatalystError, type Spending } from "@catalyst/definition";
import { Roster } from "../control/roster.js";
import { Stop } from "../control/stop.js";
import type { Invocation, Runtime } from "../invoke/invocation.js";
import { Codec } from "../journal/codec.js";
import { mapValues } from "../journal/references.js";
import type { EnvVariables } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import { Secrets } from "../secrets/secrets.js";
import { Scope, untraced, type Variables } from "../values/scope.js";
import type { EffectNote, EffectRequest } from "./protocol.js";

/** A worker has no journal. What an attempt records goes back with the reply. */
export function runtimeFor(parts: Parts, request: EffectRequest, logFile: string | undefined): Runtime {
  const codec = new Codec(parts.host, parts.evaluator.templates);
  return {
    runId: request.runId,
    parts,
    codec,
    secrets: new Secrets(parts, codec, () => {}),
    secretSources: new Map(request.secrets),
    writer: { flush: async () => {}, logFile: () => logFile },
    effects: new Roster(),
    releases: [],
    hooks: { idle() {}, halt() {} },
    watched: false,
    emit() {},
  };
}

export function invocationOf(
  { codec, parts }: Runtime,
  request: EffectRequest,
): Omit<Invocation, "step" | "record" | "remainingBudget" | "trace"> {
  const { path, name, playbook, progress, feedback, notes } = request;
  return {
    path,
    name,
    cwd: parts.host.files.resolve(codec.decode<string>(request.cwd)),
    playbook: { ...playbook, file: codec.decode(playbook.file), files: () => codec.decode(playbook.files) },
    env: mapValues(codec.decode(request.env ?? {}), (text) => text ?? undefined) as EnvVariables,
    artifacts: codec.decode(request.artifacts),
    grace: request.grace,
    authored: codec.decode(request.authored),
    variables: variablesOf(codec, request),
    earlier: { progress, feedback, notes: new Map(notes) },
    answer: codec.decode<Answer | undefined>(request.answer),
    log: request.attempt,
    stop: new Stop(),
    idempotencyKey: () => request.idempotencyKey,
  };
}

/** What is left of a request's budget after the attempt's own spending. */
export function leftOf(budget: Spending, notes: EffectNote[]): Spending {
  const left = { ...budget };
  for (const note of notes) {
    for (const currency of ["usd", "tokens"] as const) {
      const limit = left[currency];
      if (note.type === "spend" && limit !== undefined)
        left[currency] = Math.max(0, limit - (note.spending[currency] ?? 0));
    }
  }
  return left;
}

function variablesOf(codec: Codec, { variables, withheld }: EffectRequest): Variables {
  const sent = new Scope(undefined, Object.fromEntries(codec.decodeWrites(variables)));
  const held = (name: string): unknown => {
    if (!withheld.includes(name)) return sent.held(name);
    const message = `"${name}" is too large to be sent to this action unasked.`;
    throw new CatalystError(message, "VariableNotSent", "Pass it in the step's config.");
  };
  return { has: (name) => sent.has(name), names: () => sent.names(), get: (name) => untraced(held(name)), held };
}
