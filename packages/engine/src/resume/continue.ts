import type { AnswerOptions, ContinueOptions, ExecutionResult, ResumeOptions } from "@catalyst/definition";
import { CatalystError, isCatalystError, type LoadedPlaybook, type RunWriter } from "@catalyst/definition";
import { History, type OpenWaitRecord } from "../journal/history.js";
import type { Parts } from "../parts/parts.js";
import type { Plan } from "../plan/plan.js";
import { readRun, statusOf } from "../report/read.js";
import { resultOf } from "../report/snapshot.js";
import { checkedAnswer, findWait } from "../run/answers.js";
import { planOf } from "../run/plans.js";
import { Run } from "../run/run.js";
import { type Message, Session } from "../session/session.js";
import { confirmAnswer } from "./confirm-answer.js";
import { importLegacyRun } from "./legacy.js";
import { lookAgain, prepareToContinue, reopenForResume } from "./resume.js";

const LOOK_EVERY = 50;
/** How long a live holder may take to pick up a message. */
const PATIENCE = 30_000;

export async function resumeRun(
  parts: Parts,
  runId: string,
  options: ResumeOptions,
  playbook?: LoadedPlaybook,
): Promise<ExecutionResult> {
  const writer = await parts.store.open(runId, { sync: options.sync });
  const prepare = async (run: Run): Promise<Plan> => {
    if (!run.history.run && writer.legacy) await importLegacyRun(run, writer.legacy, playbook);
    await prepareToContinue(run, options, playbook, () =>
      options.unchanged ? options.poll && lookAgain(run) : reopenForResume(run, options),
    );
    for (const [by, note] of Object.entries(options.notes ?? {}))
      run.record({ type: "step-note", path: "", by, note: run.codec.encode(note) });
    return withLocks(run, options);
  };
  const rewinds = options.from !== undefined;
  return continueRun(parts, writer, options, { prepare, keepAll: rewinds, refuseCompleted: rewinds });
}

export async function answerRun(
  parts: Parts,
  runId: string,
  options: AnswerOptions,
  playbook?: LoadedPlaybook,
): Promise<ExecutionResult> {
  let sent: Extract<Message, { type: "answer" }> | undefined;
  let answered: OpenWaitRecord | undefined;
  const result = await openOrSend(parts, runId, options, {
    async message() {
      const { history, codec } = await readRun(parts, runId);
      const open = findWait(history, codec, options.step);
      const { wait, shown } = open;
      answered = open;
      sent = { type: "answer", wait: wait.id, answer: checkedAnswer(shown, options, parts.host) };
      return sent;
    },
    async taken() {
      if (sent) confirmAnswer(await parts.store.read(runId), sent);
      if (answered?.wait.provisional) await untilJudged(parts, runId, answered, options.signal);
    },
    async prepare(run) {
      const open = findWait(run.history, run.codec, options.step);
      // The wait that the message was for has ended, and this is a later one that its sender has not seen.
      if (sent && sent.wait !== open.wait.id) confirmAnswer(run.writer, sent);
      const answer = checkedAnswer(open.shown, options, parts.host);
      answered = open;
      await prepareToContinue(run, options, playbook, () => run.waits.answer(open, answer));
      return withLocks(run);
    },
  });
  const again = result.waiting.find(({ step }) => step === answered?.record.path);
  return again?.refusal ? { ...result, error: { ...again.refusal, step: again.step } } : result;
}

/** Waits for the process that holds the run to take an answer for good, or to ask again. */
async function untilJudged(
  parts: Parts,
  runId: string,
  { record, slot, wait }: OpenWaitRecord,
  signal?: AbortSignal,
): Promise<void> {
  while (!signal?.aborted) {
    const { history, result } = await readRun(parts, runId);
    const now = history.at(record.path);
    if (result.status !== "running" || !now.live || now.waits?.get(slot)?.id !== wait.id) return;
    await sleep(parts);
  }
}

interface Delivery extends Pick<Continuation, "prepare"> {
  /** What to leave for a process that holds the run. */
  message(): Promise<Message>;
  /** Is called once the holder has taken the message, and throws if that did not have its effect. */
  taken?(): Promise<unknown>;
}

/** Goes on with the run here or, while another process holds it, leaves that one a message. */
export async function openOrSend(
  parts: Parts,
  runId: string,
  options: ContinueOptions,
  { message, taken, prepare }: Delivery,
): Promise<ExecutionResult> {
  const { store, host } = parts;
  for (;;) {
    const writer = await store.open(runId, { sync: options.sync }).catch((error: unknown) => {
      if (isCatalystError(error) && error.code === "RunLocked") return undefined;
      throw error;
    });
    if (writer) return continueRun(parts, writer, options, { prepare, refuseCompleted: true });
    const sent = await store.send(runId, await message());
    const deadline = host.now() + PATIENCE;
    while ((await sent.pending()) && (await store.holder(runId)) && host.now() < deadline && !options.signal?.aborted)
      await sleep(parts);
    if (!(await sent.pending())) {
      await taken?.();
      return statusOf(parts, runId);
    }
    await sent.withdraw();
    if (host.now() >= deadline || options.signal?.aborted) {
      throw new CatalystError(
        `The process that holds run ${runId} did not answer.`,
        "RunLocked",
        "Stop that process, and try again.",
      );
    }
  }
}

interface Continuation {
  /** Gets the run ready, and gives the plan to walk. Whatever it throws is a refusal. */
  prepare(run: Run): Promise<Plan | undefined>;
  /** Keeps the records within finished steps. */
  keepAll?: boolean;
  /** Without it, a run that has completed gives its result again. */
  refuseCompleted?: boolean;
}

async function continueRun(
  parts: Parts,
  writer: RunWriter,
  options: ContinueOptions,
  { prepare, keepAll, refuseCompleted }: Continuation,
): Promise<ExecutionResult> {
  const { runId } = writer;
  let run: Run;
  let plan: Plan | undefined;
  try {
    const history = History.read(writer, keepAll);
    run = new Run(parts, writer, history, options);
    const status = history.run ? history.end?.status : writer.legacy?.status;
    if (status === "completed" && !refuseCompleted) {
      // A crash may have come between its end and its move to the history.
      const result = resultOf(runId, history, run.codec, status);
      await writer.close({ archive: true });
      return result;
    }
    if (status === "completed" || (status === "cancelled" && !history.end?.error?.reopen)) {
      throw new CatalystError(
        `Run ${runId} ${status === "completed" ? "has completed" : "was cancelled"}.`,
        "RunEnded",
        "Start a new run.",
      );
    }
    // First of all, since a leftover child may still be changing what the next steps look at.
    for (const { inFlight, processes = [] } of history.root.subtree(({ finished }) => !finished)) {
      for (const process of inFlight ? processes : []) await parts.host.stopProcess(process);
    }
    run.readEnvFiles(run.codec.decode(history.root.playbook?.playbook ?? {}));
    plan = await prepare(run);
  } catch (error) {
    await writer.close().catch(() => {});
    throw error;
  }
  return new Session(run).drive(plan, true);
}

async function withLocks(run: Run, { unlessLocked = false }: ResumeOptions = {}): Promise<Plan> {
  if (!run.history.root.playbook) {
    throw new CatalystError(
      `Run ${run.runId} stopped before it began.`,
      "RunNotStarted",
      `No step ran. Start a new run, and remove this one with "catalyst cancel ${run.runId}".`,
    );
  }
  const plan = await planOf(run, run.history.root);
  run.readEnvFiles(plan.playbook);
  run.secrets.fromEnvironment(plan.playbook.secrets);
  await run.locks.take(run.history.run?.locks ?? [], () => unlessLocked || run.options.signal?.aborted === true);
  return plan;
}

export function sleep({ host }: Parts): Promise<void> {
  return new Promise((resolve) => host.setTimer(LOOK_EVERY, resolve));
}
