import { resolve } from "node:path";
import { CatalystError, type Host, type Next, type Outcome, type StepCall } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Judged } from "../best-of-flow.js";
import { type Application, notesBy, type RoundsNote, WORKTREES } from "../notes/notes.js";
import type { Checkout, Snapshot } from "../snapshots/checkout.js";
import { applyChanges, failedToApply, finishApplication } from "./apply.js";
import { checkoutOf, succeeded } from "./folder.js";
import { type Setting, StepWorktree } from "./step-worktree.js";
import { races } from "./uses.js";
import { stepInWorktree } from "./worktree.js";

/** Rounds that run side by side are applied together when their loop ends, so that timing cannot change the result. */
function appliesAtEnd(call: StepCall): boolean {
  const { config, worktree } = call.source;
  const atOnce = Object.values(call.traits?.blocks ?? {}).some(
    (block) => block.atOnce && isRecord(config) && config[block.atOnce] !== undefined,
  );
  return races(call) || (worktree === "merge" && atOnce);
}

export async function roundInWorktree(
  setting: Setting,
  call: StepCall,
  next: Next<StepCall, Outcome>,
): Promise<Outcome> {
  if (!appliesAtEnd(call)) return stepInWorktree(setting, call, next);
  const worktree = await StepWorktree.enter(setting, call, { merges: true });
  const outcome = await next({ ...call, cwd: worktree.cwd });
  if (outcome.status === "cancelled") return outcome;
  const after = await worktree.leave(outcome);
  if (!succeeded(outcome)) return outcome;
  const judged =
    races(call) && outcome.status === "completed" ? await judge(call, worktree, after, outcome.value) : undefined;
  await worktree.removeUnlessItHoldsWork();
  return judged ? { status: "completed", value: judged } : outcome;
}

async function judge(call: StepCall, { origin, note }: StepWorktree, after: Snapshot, value: unknown): Promise<Judged> {
  const files = await origin.changes(note.before.tree, after.tree);
  const [additions, deletions] = (["additions", "deletions"] as const).map((side) =>
    files.reduce((sum, file) => sum + (file[side] ?? 0), 0),
  ) as [number, number];
  const changes = { files: files.map(({ path }) => path), lines: additions + deletions, additions, deletions };
  const { usd = 0, tokens = 0 } = call.spending();
  const cost = { usd, tokens };
  const { score: authored = 0 } = call.source.config as { score?: unknown };
  const score = call.evaluate(authored, { expression: true, variables: { $changes: changes, $cost: cost } });
  const number = typeof score === "string" && score.trim() === "" ? Number.NaN : Number(score ?? Number.NaN);
  if (typeof score === "object" || !Number.isFinite(number)) {
    throw new CatalystError(
      `The score is ${JSON.stringify(score)}, which is no number.`,
      "InvalidScore",
      "Write an expression such as -$changes.lines.",
    );
  }
  return { $judged: { score: number, changes, cost }, value: value ?? null };
}

/** Applies what the rounds of a loop changed, in the order of their items, before the loop's own gates run. */
export async function applyRounds(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  if (!appliesAtEnd(call)) return next(call);
  const checkout = (await checkoutOf(host, call)) as Checkout;
  const earlier = call.stage === "new" ? undefined : (call.note as RoundsNote | undefined);
  let merged = earlier?.merged ?? {};
  const record = (application: Application): Promise<void> =>
    call.recordNote({ merged, application } satisfies RoundsNote);
  if (!earlier && call.note) await call.recordNote({ merged } satisfies RoundsNote);
  const unfinished = await finishApplication(checkout, call, earlier?.application, record);
  if (unfinished) return failedToApply(call, unfinished);

  const outcome = await next(call);
  if (outcome.status === "cancelled") return outcome;
  const rounds = notesBy(call.notes(), WORKTREES, call.path)
    .map((note) => ({ ...note, index: Number(note.path.slice(call.path.length + 1)) }))
    .filter(({ index }) => Number.isInteger(index))
    .sort((a, b) => a.index - b.index);
  const winner = races(call) ? winnerOf(outcome) : undefined;
  const changes = rounds
    .filter(({ completed, index }) => completed && (!races(call) || index === winner))
    .map(({ path, before, after }) => ({
      path,
      from: mergedUpTo(merged, path, before.tree),
      to: (after as Snapshot).tree,
      began: before.tree,
    }))
    .filter(({ from, to }) => from !== to);
  if (changes.length > 0) {
    merged = { ...merged, ...Object.fromEntries(changes.map(({ path, began, to }) => [`${path} ${began}`, to])) };
    const clash = await applyChanges(checkout, call, changes, record);
    if (clash) return failedToApply(call, clash, outcome);
  }
  // A candidate that failed can no longer be resumed, and `diff` has its changes.
  for (const { folder, after, completed } of winner === undefined ? [] : rounds)
    if (after && !completed) await checkout.removeWorktree(resolve(host.root, folder));
  return outcome;
}

/** A round that was made anew has begun from another tree. */
function mergedUpTo(merged: RoundsNote["merged"], path: string, began: string): string {
  return merged[`${path} ${began}`] ?? began;
}

function winnerOf(outcome: Outcome): number | undefined {
  return outcome.status === "completed" ? (outcome.value as { winner: { index: number } }).winner.index : undefined;
}
