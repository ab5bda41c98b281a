import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { ACTION_REGISTRY } from "../generated/action-registry.js";
import type { Logged } from "../journal/events.js";
import { isRepeatable } from "../plan/plan.js";
import { secretsBehind } from "../secrets/behind.js";
import { sizeOf } from "../values/data.js";
import { portableCwd, type Task } from "../walk/frame.js";
import type { Dispatcher, EffectReply, EffectRequest } from "./protocol.js";

/** The result of an attempt whose process went away. It counts as interrupted. */
export const LOST: PlaybookActionResult = Object.freeze({
  error: new CatalystError("The worker was lost.", "AttemptLost"),
});

const SMALL_VARIABLE = 1000;
/** The secret steps that a worker reads again only in order to mask them. */
const RECENT_SECRET_STEPS = 10;

export const UNREPEATABLE_SECRET = {
  code: "SecretNotRepeatable",
  message: "Each worker reads a secret step's value for itself, so the step must be safe to repeat.",
  guidance: "Mark it `idempotent: true`, or list the secret under `secrets` and set it on the workers.",
};

/** The stand-in for a step's action, if its attempts are made elsewhere. */
export function remoteAction(task: Task): PlaybookAction | undefined {
  const { step, frame } = task;
  const { dispatcher } = frame.run.parts;
  const name = step.source.action;
  if (!dispatcher || Object.hasOwn(ACTION_REGISTRY, name)) return undefined;
  const { code, message, guidance } = UNREPEATABLE_SECRET;
  if (frame.secret && !isRepeatable(step)) throw new CatalystError(message, code, guidance);

  const call = async (
    method: EffectRequest["method"],
    config: unknown,
    context: ActionContext,
  ): Promise<PlaybookActionResult | undefined> => {
    const request = requestOf(task, method, config, context);
    const reply = await dispatcher.dispatch(request, context.signal);
    return applyReply(task, reply, context, () => dispatcher.reveal(request));
  };
  const recover = async (config: unknown, context: ActionContext): Promise<PlaybookActionResult | undefined> => {
    const result = await call("recover", config, context);
    if (result?.error?.metadata?.thrown) throw result.error;
    return result;
  };
  return {
    execute: async (config, context) => (await call("execute", config, context)) ?? {},
    ...(dispatcher.recovers(name) ? { recover } : {}),
  };
}

function requestOf(
  { step, record, path, scope, frame, log }: Task,
  method: EffectRequest["method"],
  config: unknown,
  context: ActionContext,
): EffectRequest {
  const { run, plan, secret, queue } = frame;
  const { codec, history } = run;

  const reads = step.action?.setsVariables || step.action?.agent || !step.action?.configSchema;
  const names = scope.names();
  const withheld = reads ? [] : names.filter((name) => sizeOf(scope.get(name), SMALL_VARIABLE) > SMALL_VARIABLE);
  const data = {
    config: codec.encode(config),
    authored: codec.encode(context.authored),
    variables:
      codec.encodeWrites(
        new Map(names.filter((name) => !withheld.includes(name)).map((name) => [name, scope.get(name)])),
      ) ?? [],
    progress: record.progress,
    answer: codec.encode(context.answer),
    feedback: record.feedback,
  };

  let steps = 0;
  const { sources: secrets } = secretsBehind(history, data, (source) =>
    source.from === "step" ? source.path !== path && steps++ < RECENT_SECRET_STEPS : source.from !== "template",
  );
  return {
    runId: run.runId,
    attempt: `${log ?? history.count}-${method}`,
    queue,
    method,
    action: step.source.action,
    path,
    name: step.source.name,
    ...data,
    withheld,
    secrets,
    secret,
    idempotencyKey: context.idempotencyKey,
    budget: context.remainingBudget(),
    cwd: portableCwd(frame),
    playbook: {
      name: plan.playbook.name,
      owner: plan.playbook.owner,
      file: codec.encode(plan.file),
      files: codec.encode(context.playbook.files),
    },
  };
}

/** Does with the context what the action did with its own. */
async function applyReply(
  { frame }: Task,
  { notes, ending }: EffectReply,
  context: ActionContext,
  reveal: () => ReturnType<Dispatcher["reveal"]>,
): Promise<PlaybookActionResult | undefined> {
  const { codec } = frame.run;
  for (const note of notes) {
    if (note.type === "progress") await context.recordProgress(codec.decode(note.progress));
    if (note.type === "spend") context.reportSpending(note.spending);
  }
  if (!ending) return LOST;
  if (ending.kind === "nothing") return undefined;
  if (ending.kind === "concealed") {
    const { value, writes } = await reveal();
    for (const [name, written] of Object.entries(writes)) context.variables.set(name, written);
    return { value };
  }

  for (const [name, written] of ending.writes ?? []) context.variables.set(name, codec.decode(written));
  for (const { display, level, message, ...details } of codec.decode<Logged[]>(ending.logs)) {
    if (display) context.logger.display(message);
    else context.logger[level](message, details);
  }
  const result = codec.decode<PlaybookActionResult>(ending.fields);
  for (const stream of ["stdout", "stderr"] as const) {
    const text = isRecord(result.value) ? result.value[stream] : undefined;
    if (typeof text === "string" && text !== "") context.output(text, stream);
  }
  if (!ending.error) return result;
  const { message, code, guidance, metadata } = codec.decodeFailure(ending.error);
  return { ...result, error: Object.assign(new CatalystError(message, code, guidance), { metadata }) };
}
