import {
  type ActionMetadata,
  CatalystError,
  type EffectEnding,
  type InterceptedStep,
  type Interceptor,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { ACTION_REGISTRY } from "../generated/action-registry.js";
import type { AttemptCall } from "../invoke/attempt.js";
import { portablePath } from "../invoke/invocation.js";
import type { Logged } from "../journal/events.js";
import { mapValues } from "../journal/references.js";
import { secretsBehind } from "../secrets/behind.js";
import { sizeOf } from "../values/data.js";
import { untraced } from "../values/scope.js";
import type { Dispatcher, EffectReply, EffectRequest } from "./protocol.js";

const SMALL_VARIABLE = 1000;
/** The secret steps that a worker reads again only in order to mask them. */
const RECENT_SECRET_STEPS = 10;

const UNREPEATABLE_SECRET = {
  code: "SecretNotRepeatable",
  message: "Each worker reads a secret step's value for itself, so the step must be safe to repeat.",
  guidance: "Mark it `idempotent: true`, or list the secret under `secrets` and set it on the workers.",
};

/** Has another process make every effect but the engine's own, which only log and compare. */
export function remoteEffects(dispatcher: Dispatcher): Interceptor {
  const builtIn = new Set<ActionMetadata>(Object.values(ACTION_REGISTRY));
  const isRemote = ({ traits }: InterceptedStep): boolean => traits !== undefined && !builtIn.has(traits);

  const send = async (call: AttemptCall): Promise<EffectEnding> => {
    const request = requestOf(call);
    const reply = await dispatcher.dispatch(request, call.context.signal);
    return applyReply(call, reply, () => dispatcher.reveal(request));
  };
  const make = async (call: AttemptCall): Promise<EffectEnding> => {
    const result = await send(call);
    if (call.method === "execute") return result ?? {};
    if (result?.error?.metadata?.thrown) throw result.error;
    return result;
  };

  return {
    name: "remote",
    check(step) {
      if (step.secret && step.traits?.does?.waits === "person") {
        const message = "An answer passes through this host's history, so it cannot be kept secret.";
        return [
          {
            code: "SecretNotPortable",
            message,
            guidance: "Give the secret to the workers' environment.",
            at: ["secret"],
          },
        ];
      }
      if (!isRemote(step)) return [];
      if (!step.traits?.flow)
        return step.secret && !step.idempotent ? [{ ...UNREPEATABLE_SECRET, at: ["secret"] }] : [];
      const message = `The flow "${step.action}" is not built in, so it cannot run on this host.`;
      return [{ code: "FlowNotPortable", message, guidance: "Run the playbook locally." }];
    },
    standsIn(step) {
      if (!isRemote(step)) return undefined;
      const { code, message, guidance } = UNREPEATABLE_SECRET;
      if (step.secret && !step.idempotent) throw new CatalystError(message, code, guidance);
      return { recovers: dispatcher.recovers(step.action) };
    },
    effect: (call, next) => (isRemote(call) ? make(call as AttemptCall) : next(call)),
  };
}

function requestOf({ attempt, method, config, context }: AttemptCall): EffectRequest {
  const { runtime, invocation } = attempt;
  const { step, path, variables: scope, earlier, playbook, trace } = invocation;
  const { codec } = runtime;
  const { setsVariables, maySetVariables, agent, configSchema } = step.traits as ActionMetadata;

  const reads = setsVariables || maySetVariables || agent || !configSchema;
  const names = scope.names();
  const withheld = reads ? [] : names.filter((name) => sizeOf(scope.get(name), SMALL_VARIABLE) > SMALL_VARIABLE);
  const data = {
    config: codec.encode(config, trace),
    authored: codec.encodeAuthored(context.authored),
    variables:
      codec.encodeWrites(
        new Map(names.filter((name) => !withheld.includes(name)).map((name) => [name, scope.held(name)])),
      ) ?? [],
    cwd: codec.encode(portablePath(runtime, context.cwd), trace),
    env: codec.encodeFields(
      mapValues(invocation.env, (text) => text ?? null),
      trace,
    ),
    artifacts: codec.encode(invocation.artifacts),
    progress: earlier.progress,
    answer: codec.encode(context.answer, trace),
    feedback: earlier.feedback,
    notes: earlier.notes && [...earlier.notes],
  };

  let steps = 0;
  const { sources: secrets } = secretsBehind(runtime.secretSources, data, (source) =>
    source.from === "step" ? source.path !== path && steps++ < RECENT_SECRET_STEPS : source.from !== "template",
  );
  return {
    runId: runtime.runId,
    attempt: `${invocation.log}-${method}`,
    queue: invocation.queue,
    grace: invocation.grace,
    method,
    action: step.action,
    path,
    name: invocation.name,
    ...data,
    withheld,
    secrets,
    secret: step.secret || undefined,
    timeout: context.timeout,
    idempotent: step.idempotent,
    idempotencyKey: context.idempotencyKey,
    budget: context.remainingBudget(),
    trace: [...trace],
    playbook: {
      name: playbook.name,
      owner: playbook.owner,
      file: codec.encode(playbook.file),
      files: codec.encode(context.playbook.files),
    },
  };
}

/** The action ran with a context on the worker. What it left there is copied to this one, which the journal reads. */
async function applyReply(
  { attempt, context }: AttemptCall,
  { notes, ending }: EffectReply,
  reveal: () => ReturnType<Dispatcher["reveal"]>,
): Promise<EffectEnding> {
  const { codec } = attempt.runtime;
  for (const note of notes) {
    if (note.type === "progress") await context.recordProgress(codec.decode(note.progress));
    if (note.type === "step-note") await attempt.lent.notes.record(note);
    if (note.type === "spend") context.reportSpending(note.spending, note.model);
  }
  if (!ending) return { error: new CatalystError("The worker was lost.", "AttemptLost") };
  if (ending.kind === "nothing") return undefined;
  if (ending.kind === "concealed") {
    const { value, writes } = await reveal();
    for (const [name, written] of Object.entries(writes)) context.variables.set(name, written);
    return { value };
  }

  for (const id of ending.trace ?? []) attempt.invocation.trace.add(id);
  for (const [name, written] of codec.decodeWrites(ending.writes)) context.variables.set(name, untraced(written));
  for (const { display, level, message, ...details } of codec.decode<Logged[]>(ending.logs)) {
    if (display) context.logger.display(message);
    else context.logger[level](message, details);
  }
  const result = codec.decode<NonNullable<EffectEnding>>(ending.fields);
  for (const stream of ["stdout", "stderr"] as const) {
    const text = isRecord(result.value) ? result.value[stream] : undefined;
    if (typeof text === "string" && text !== "") context.output(text, stream);
  }
  if (!ending.error) return result;
  const { message, code, guidance, metadata } = codec.decodeFailure(ending.error);
  return { ...result, error: Object.assign(new CatalystError(message, code, guidance), { metadata }) };
}
