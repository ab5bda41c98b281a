import type { ContinueOptions, ResumeOptions } from "@catalyst/definition";
import { CatalystError, type LoadedPlaybook, type WaitRequest } from "@catalyst/definition";
import type { StepRecord } from "../journal/step-record.js";
import { originsOf } from "../outcomes/outcome.js";
import { GATES, OUTPUTS } from "../plan/plan.js";
import { failedBranchOf, failuresOf } from "../report/failures.js";
import { CURRENCIES } from "../run/budget.js";
import { findStep, isCalled } from "../run/find-step.js";
import { planReopening } from "../run/reopen.js";
import type { Run } from "../run/run.js";
import { canGiveUp, giveUp } from "./give-up.js";
import { editRefusal, reloadPlaybooks } from "./reload.js";
import { planRewind } from "./rewind.js";
import { restoreGivenSecrets, restoreMadeSecrets } from "./secrets.js";

/**
 * Gets a stopped run ready to walk again, with `reopen` to change what counts as finished. Whatever is thrown here is
 * a refusal: no event has reached the journal yet.
 */
export async function prepareToContinue(
  run: Run,
  options: ContinueOptions & Pick<ResumeOptions, "from" | "retry" | "unchanged">,
  playbook: LoadedPlaybook | undefined,
  reopen: () => void = () => {},
): Promise<void> {
  await restoreGivenSecrets(run, options);
  const { executionMode, maxParallel, envFiles } = options;
  reopen();
  run.record({
    type: "resume",
    autonomous: executionMode && executionMode === "autonomous",
    maxParallel,
    envFiles: envFiles?.length ? envFiles : undefined,
  });
  const objections = (options.unchanged ? [] : await reloadPlaybooks(run, playbook)).filter(
    ({ guard }) => !guard || options.from === undefined,
  );
  const standing = objections.filter(({ firm }) => firm || !options.keep);
  if (standing.length > 0) throw editRefusal(standing);
  await restoreMadeSecrets(run, options);
}

/** What `resume` does, and an answer does not: opens failed steps, settles unknown outcomes, and has waits look again. */
export function reopenForResume(run: Run, options: ResumeOptions): void {
  const { history, codec } = run;
  const { end, root } = history;
  const { from, keep, retry = [], skip = [], budget, by } = options;
  const steps = (): StepRecord[] => [...root.subtree()].filter(({ action }) => action !== undefined);
  const target = from === undefined ? undefined : findStep(from, steps(), "among those that have started");
  const requestOf = (stored: unknown): WaitRequest => codec.display<WaitRequest>(stored);

  const skippable = [skip].flat().length > 0 ? steps() : [];
  const guards = skippable.filter(
    (record) => !record.finished && (isGateRecord(record) || run.actionOf(record)?.does?.waits === "person"),
  );
  const guard = guards.find((record) => [skip].flat().some((step) => isCalled(record, step)));
  if (guard)
    throw new CatalystError(
      `"${guard.path}" is a gate or a checkpoint, and cannot be skipped.`,
      "CannotSkip",
      "Make it pass, or answer it.",
    );

  const failures = history
    .openWaits()
    .flatMap(({ record, wait }) =>
      wait.error && requestOf(wait.request).kind === "suspended" ? [{ error: wait.error, top: record }] : [],
    );
  // Reopening forgets a failed step's result, which a step that only its gates failed keeps if it is skipped.
  const values = new Map(skippable.map((record) => [record, record.result?.error ? undefined : record.result?.value]));
  if (end?.status === "cancelled" && end.error?.reopen) reopenCleanUp(run, end.error.reopen);
  if (end?.status === "failed" && end.error)
    failures.push({ error: { ...end.error, step: end.error.step ?? "" }, top: root });
  const reopened: StepRecord[] = [];
  for (const { step } of failuresOf(history, codec).failures?.filter(({ retryable }) => retryable) ?? []) {
    const failed = history.at(step);
    const top = failedBranchOf(failed) as StepRecord;
    const branch = [...failed.lineage()].filter(({ done }) => done?.status === "failed");
    const isNamed = [retry, skip].flat().some((name) => branch.some((record) => isCalled(record, name)));
    if (!isNamed || !failed.done?.error) continue;
    failures.push({ error: failed.done.error, top });
    reopened.push(...branch);
  }
  for (const { error, top } of failures) {
    const { event, handlerEffects } = planReopening(run, originsOf(error), top);
    if (handlerEffects[0] && !keep && !target) throw handlerRefusal(handlerEffects, error.step);
    run.record(event);
  }
  if (target) run.record(planRewind(run, target));

  const settleable = (): StepRecord[] => steps().filter((record) => record.live && isEffect(run, record));
  for (const step of [retry].flat()) {
    const isSecret = [...history.secrets.values()].some((source) => source.from === "step" && isCalled(source, step));
    if (isSecret && !settleable().some((record) => isCalled(record, step))) continue;
    // A failed flow that was named is open again, and has nothing to settle.
    if (reopened.some((record) => !isEffect(run, record) && isCalled(record, step))) continue;
    const record = findStep(step, settleable(), "interrupted or failed");
    // Where only its gates failed, the user is asking for the step itself.
    if (record.result) run.record(planReopening(run, [record.path], record).event);
    run.record({ type: "settle", path: record.path, how: "retry", by: by ?? run.parts.host.user() });
  }
  for (const step of [skip].flat()) {
    const blocks = [...root.subtree(({ done }) => !done)].filter((record) => canGiveUp(run, record));
    const record = findStep(step, [...settleable(), ...blocks], "interrupted or failed");
    if (blocks.includes(record)) {
      giveUp(run, record);
      continue;
    }
    const value = record.result?.value ?? values.get(record);
    run.record({ type: "settle", path: record.path, how: "skip", by: by ?? run.parts.host.user(), value });
  }

  const waits = history.openWaits().filter(({ wait }) => requestOf(wait.request).poll);
  if (budget && CURRENCIES.some((currency) => budget[currency] !== undefined)) {
    const paths = waits.flatMap(({ wait }) => (requestOf(wait.request).details?.budgets as string[] | undefined) ?? []);
    for (const path of new Set(paths.length > 0 ? paths : [""])) run.record({ type: "budget", path, budget });
  }
  lookAgain(run);
}

/** Has each step that polls look again. A suspended step is opened like a failed one instead. */
export function lookAgain({ history, codec, waits }: Run): void {
  for (const open of history.openWaits())
    if (open.slot !== "policy" && codec.display<WaitRequest>(open.wait.request).poll) waits.answer(open, "due");
}

/** Opens the steps at which a cancel's clean-up stopped. The run stays cancelled. */
function reopenCleanUp(run: Run, stopped: string[]): void {
  const records = stopped.map((path) => run.history.at(path));
  const again = records.filter(({ done }) => done?.status === "failed");
  const open = new Set(records.flatMap((record) => [...record.lineage()]));
  const paths = (some: Iterable<StepRecord>): string[] => Array.from(some, ({ path }) => path);
  run.record({ type: "reopen", open: paths(open), again: paths(again), discard: [] });
  run.record({ type: "stop", path: "", reason: "cancel" });
}

function isEffect(run: Run, record: StepRecord): boolean {
  const metadata = run.actionOf(record);
  return metadata !== undefined && !metadata.flow;
}

function isGateRecord(record: StepRecord): boolean {
  return [...record.lineage()].some(({ key }) => key === GATES || key === OUTPUTS);
}

function handlerRefusal(handlerEffects: string[], failed: string): CatalystError {
  return new CatalystError(
    `After ${failed ? `"${failed}"` : "the run"} failed, a catch or finally ran "${handlerEffects.join('", "')}", which may have undone earlier work.`,
    "HandlerRan",
    "Add --keep if the finished steps still hold, or --from STEP to run again from the first one that does not.",
  );
}
