import type { AnswerOptions, ContinueOptions, ExecutionResult, ResumeOptions } from "@catalyst/definition";
import { CatalystError, isCatalystError, type LoadedPlaybook, type RunWriter } from "@catalyst/definition";
import { History } from "../journal/history.js";
import { planOf } from "../journal/plans.js";
import { readRun, statusOf } from "../journal/read.js";
import { resultOf } from "../journal/snapshot.js";
import type { Parts } from "../parts.js";
import type { Plan } from "../plan/plan.js";
import { restoreGivenSecrets, restoreMadeSecrets } from "../secrets/restore.js";
import { type Message, Session } from "../session.js";
import { tokenNames } from "../start.js";
import { Run } from "../walk/run.js";
import { checkedAnswer, findWait } from "./answers.js";
import { importLegacyRun } from "./legacy.js";
import { prepareToContinue, reopenForResume } from "./resume.js";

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
  return takeUp(parts, writer, options, options.from !== undefined, async (run) => {
    if (!run.history.run && writer.legacy) await importLegacyRun(run, writer.legacy, playbook);
    await prepareToContinue(run, options, playbook, () => options.unchanged || reopenForResume(run, options));
    return withLocks(run);
  });
}

export function answerRun(
  parts: Parts,
  runId: string,
  options: AnswerOptions,
  playbook?: LoadedPlaybook,
): Promise<ExecutionResult> {
  const message = async (): Promise<Message> => {
    const { history, codec } = await readRun(parts, runId);
    const { wait, shown } = findWait(history, codec, options.step);
    return { type: "answer", wait: wait.id, answer: checkedAnswer(shown, options, parts.host) };
  };
  return openOrSend(parts, runId, options, message, async (run) => {
    const open = findWait(run.history, run.codec, options.step);
    const answer = checkedAnswer(open.shown, options, parts.host);
    await prepareToContinue(run, options, playbook, () => run.waits.answer(open, answer));
    return withLocks(run);
  });
}

export async function cancelRun(parts: Parts, runId: string, options: ContinueOptions): Promise<ExecutionResult> {
  const cancel = async (run: Run): Promise<Plan | undefined> => {
    const { history, writer, codec } = run;
    const { root, end } = history;
    if (!history.run) {
      const {
        playbookName: name = "",
        startTime = new Date(parts.host.now()).toISOString(),
        inputs = {},
      } = writer.legacy ?? {};
      run.record({
        type: "run",
        name,
        nonce: parts.host.uniqueId(),
        inputs: codec.encodeFields(inputs),
        imported: { startTime, variables: {} },
      });
    }
    run.record({ type: "resume" });
    run.record({ type: "stop", path: "", reason: "cancel" });
    // A failed run's handlers have run already. And with no `finally` to run, no secret has to be given again.
    const playbooks = [...root.subtree(({ done }) => !done)].map(({ playbook }) => playbook?.playbook);
    if (end?.status === "failed" || !JSON.stringify(playbooks).includes('"finally":')) return undefined;
    await restoreGivenSecrets(run, options);
    await restoreMadeSecrets(run, options);
    return planOf(run, root);
  };
  let result = await openOrSend(parts, runId, options, async () => ({ type: "cancel" }), cancel);
  while (result.status === "running" && !options.signal?.aborted) {
    await sleep(parts);
    if (!(await parts.store.holder(runId))) result = await statusOf(parts, runId);
  }
  // Its holder stopped for another reason before it had finished cancelling.
  return result.status === "paused" || result.status === "failed" ? cancelRun(parts, runId, options) : result;
}

/** Goes on with the run here or, while another process holds it, leaves that one a message. */
async function openOrSend(
  parts: Parts,
  runId: string,
  options: ContinueOptions,
  message: () => Promise<Message>,
  prepare: (run: Run) => Promise<Plan | undefined>,
): Promise<ExecutionResult> {
  const { store, host } = parts;
  for (;;) {
    const writer = await store.open(runId, { sync: options.sync }).catch((error: unknown) => {
      if (isCatalystError(error) && error.code === "RunLocked") return undefined;
      throw error;
    });
    if (writer) return takeUp(parts, writer, options, false, prepare, true);
    const sent = await store.send(runId, await message());
    const deadline = host.now() + PATIENCE;
    while ((await sent.pending()) && (await store.holder(runId)) && host.now() < deadline && !options.signal?.aborted)
      await sleep(parts);
    if (!(await sent.pending())) return statusOf(parts, runId);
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

async function takeUp(
  parts: Parts,
  writer: RunWriter,
  options: ContinueOptions,
  keepAll: boolean,
  prepare: (run: Run) => Promise<Plan | undefined>,
  mustBeOpen = keepAll,
): Promise<ExecutionResult> {
  const { runId } = writer;
  let run: Run;
  let plan: Plan | undefined;
  try {
    const history = History.read(writer, keepAll);
    run = new Run(parts, writer, history, options);
    const status = history.run ? history.end?.status : writer.legacy?.status;
    if (status === "completed" && !mustBeOpen) {
      // A crash may have come between its end and its move to the history.
      const result = resultOf(runId, history, run.codec, status);
      await writer.close({ archive: true });
      return result;
    }
    if (status === "completed" || status === "cancelled") {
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
    run.secrets.maskEnvironment(tokenNames(parts));
    plan = await prepare(run);
  } catch (error) {
    await writer.close().catch(() => {});
    throw error;
  }
  return new Session(run).drive(plan, true);
}

async function withLocks(run: Run): Promise<Plan> {
  if (!run.history.root.playbook) {
    throw new CatalystError(
      `Run ${run.runId} stopped before it began.`,
      "RunNotStarted",
      `No step ran. Start a new run, and remove this one with "catalyst cancel ${run.runId}".`,
    );
  }
  const plan = await planOf(run, run.history.root);
  run.secrets.fromEnvironment(plan.playbook.secrets);
  await run.locks.take(run.history.run?.locks ?? [], () => run.options.signal?.aborted === true);
  return plan;
}

function sleep({ host }: Parts): Promise<void> {
  return new Promise((resolve) => host.setTimer(LOOK_EVERY, resolve));
}
