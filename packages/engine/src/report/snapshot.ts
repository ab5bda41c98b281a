import type {
  ExecutionResult,
  PlaybookState,
  Refusal,
  RunError,
  RunStatus,
  RunWait,
  StepFailure,
  StepPlace,
  WaitRequest,
} from "@catalyst/definition";
import type { Codec } from "../journal/codec.js";
import type { History, OpenWaitRecord } from "../journal/history.js";
import { oneLine } from "../plan/label.js";
import { sizeOf } from "../values/data.js";
import { failuresOf } from "./failures.js";

const VARIABLE_BYTES = 200_000;
const LISTED_STEPS = 2000;
const LISTED_WAITS = 200;
const QUEUED: RunWait = { step: "", kind: "queued", message: "It waits for its turn.", poll: true };

/** What the journal says of a run. `status` is for one that has no end on record. */
export function resultOf(runId: string, history: History, codec: Codec, status: RunStatus): ExecutionResult {
  const result = { ...briefResultOf(runId, history, codec, status), ...failuresOf(history, codec) };
  const secretInputs = [...history.secrets.values()].flatMap((source) =>
    source.from === "input" && !source.byDefault ? source.name : [],
  );
  return secretInputs.length > 0 && result.status !== "completed" ? { ...result, secretInputs } : result;
}

function briefResultOf(
  runId: string,
  history: History,
  codec: Codec,
  status: RunStatus,
  choose = (open: OpenWaitRecord[]): OpenWaitRecord[] => open,
): Omit<ExecutionResult, "failures"> {
  const { end } = history;
  if (end?.queued) return { runId, status: "paused", outputs: {}, error: null, waiting: [{ ...QUEUED }] };
  const over = end && end.status !== "paused" && end.status !== "interrupted";
  return {
    runId,
    status: end?.status ?? status,
    outputs: codec.display(end?.outputs ?? {}),
    error: errorOf(history, codec),
    waiting: over
      ? []
      : choose(history.openWaits()).map(({ record, wait }) =>
          // Not a spread, which gives each of thousands a shape of its own.
          Object.assign(
            waitOf(record.path, codec.display(wait.request)),
            wait.place,
            wait.refusal ? { refusal: codec.display<Refusal>(wait.refusal) } : undefined,
          ),
        ),
  };
}

/** The readable state of a run. Its size is bounded, so that writing it costs the same however long the run. */
export function snapshotOf(runId: string, history: History, codec: Codec): PlaybookState {
  const { run, end, root } = history;
  const { status, error, waiting } = briefResultOf(runId, history, codec, "running", (open) =>
    listedWaits(open, codec),
  );
  const steps = [...(root.children?.values() ?? [])].filter(({ action }) => action !== undefined);
  const variables = new Map<string, unknown>(Object.entries(run?.imported?.variables ?? {}));
  for (const { done, name } of steps) {
    for (const [variable, value] of done?.writes ?? []) variables.set(codec.display(variable), value);
    if (done && name !== undefined) variables.set(name, done.value ?? null);
  }

  const currentStep = error ? placeOfFailure(error, history, codec) : placeOfWait(waiting[0]);

  let room = VARIABLE_BYTES;
  const bounded = (entries: Iterable<[string, unknown]>): Record<string, unknown> => {
    const kept: [string, unknown][] = [];
    for (const [name, value] of entries) {
      if (kept.length === LISTED_STEPS) break;
      const size = sizeOf(value, room);
      kept.push([name, size <= room ? codec.display(value) : { $ref: `run-${runId}/journal.jsonl` }]);
      if (size <= room) room -= size;
    }
    return Object.fromEntries(kept);
  };
  return {
    playbookName: run?.name ?? "",
    runId,
    startTime: run?.imported?.startTime ?? new Date(run?.at ?? 0).toISOString(),
    status,
    inputs: bounded(Object.entries(run?.inputs ?? {})),
    variables: bounded(variables),
    completedSteps: steps
      .filter(({ finished }) => finished)
      .slice(-LISTED_STEPS)
      .map(({ key }) => key),
    currentStepName: status === "completed" ? "" : (error?.step ?? waiting[0]?.step ?? history.currentStep),
    ...(currentStep ? { currentStep } : {}),
    ...(end ? { endTime: new Date(end.at).toISOString() } : {}),
    ...(error ? { error: { ...error, message: error.message.slice(0, 10_000) } } : {}),
    ...(waiting.length > 0 ? { waiting } : {}),
    ...(run?.labels ? { labels: run.labels } : {}),
    ...(root.spent ? { spending: root.spent } : {}),
  };
}

function placeOfFailure({ step }: RunError, history: History, codec: Codec): StepPlace | undefined {
  const failure = failuresOf(history, codec).failures?.find((one) => one.step === step);
  return failure && { label: failure.label, items: failure.items };
}

function placeOfWait(wait: RunWait | undefined): StepPlace | undefined {
  return wait && { label: wait.label ?? oneLine(wait.message), items: wait.items };
}

function errorOf({ end }: History, codec: Codec): RunError | null {
  if (!end?.error) return null;
  const { message, guidance } = codec.display<StepFailure>(end.error.details);
  return { code: end.error.code, message, guidance, step: end.error.step || null };
}

function waitOf(step: string, { kind, message, until, options, poll }: WaitRequest): RunWait {
  return {
    step,
    kind,
    message,
    ...(until === undefined ? {} : { until: new Date(until).toISOString() }),
    ...(options?.length ? { choices: options.map(({ key }) => key) } : {}),
    ...(poll ? { poll } : {}),
  };
}

/** A cut list must still show when the run is next due. */
function listedWaits(open: OpenWaitRecord[], codec: Codec): OpenWaitRecord[] {
  if (open.length <= LISTED_WAITS) return open;
  const dueAt = ({ wait }: OpenWaitRecord): number =>
    codec.display<number | undefined>((wait.request as WaitRequest).until) ?? Number.MAX_VALUE;
  return open.sort((a, b) => dueAt(a) - dueAt(b)).slice(0, LISTED_WAITS);
}
