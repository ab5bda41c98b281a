import { existsSync, readdirSync, rmdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Host, isCatalystError, type PlaybookCall, type Runs } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { notesBy, WORKTREES, type WorktreeNote } from "../notes/notes.js";
import type { Checkout } from "../snapshots/checkout.js";
import { checkoutAt, ownCheckoutOf } from "./folder.js";

const FOLDER = ".xe/worktrees/.steps";

export function worktreesOf(runId: string): string {
  return `${FOLDER}/${runId}`;
}

/** Removes a step's worktree, or else says what would be lost. `beforeRemoval` is called once that is settled. */
export async function removeUnlessItHoldsWork(
  host: Host,
  runId: string,
  note: WorktreeNote,
  beforeRemoval?: () => Promise<void>,
): Promise<string | undefined> {
  const top = resolve(host.root, note.folder);
  const worktree = note.state === "ready" ? await ownCheckoutOf(host, note.folder) : undefined;
  const reason = worktree && (await workIn(worktree, runId, note));
  if (reason) return reason;
  await beforeRemoval?.();
  await (await checkoutAt(host, note.origin))?.removeWorktree(top);
  return undefined;
}

async function workIn(
  worktree: Checkout,
  runId: string,
  { before, after, merges, completed, clashed }: WorktreeNote,
): Promise<string | undefined> {
  if (await worktree.unsavedCommits(before)) return "it has commits that are on no branch";
  const now = await worktree.take(runId, { since: before });
  const comesBack = merges && completed && !clashed && now.tree === after?.tree;
  if (comesBack || now.tree === before.tree || (await worktree.isClean())) return undefined;
  // What was uncommitted when it was made is still in the checkout that it was made from.
  const own = new Set((await worktree.changes(before.tree, now.tree)).map(({ path }) => path));
  const uncommitted = now.head === null ? undefined : await worktree.changes(now.head, now.tree);
  return uncommitted?.every(({ path }) => !own.has(path)) ? undefined : "it has uncommitted changes";
}

/** At a run's end, takes the worktrees that were kept for a resume. */
export async function tidyWorktrees(host: Host, call: PlaybookCall): Promise<void> {
  if (!existsSync(resolve(host.root, worktreesOf(call.runId)))) return;
  for (const note of notesBy(call.notes(), WORKTREES).filter(({ folder }) => existsSync(resolve(host.root, folder)))) {
    const reason = await removeUnlessItHoldsWork(host, call.runId, note).catch(messageOf);
    if (reason && !note.completed) call.warn(`Kept ${note.folder}: ${reason}.`);
  }
  removeIfEmpty(host, call.runId);
}

/** Removes the worktrees of the steps of ended runs. `kept` says why one was left. */
export async function pruneStepWorktrees(
  host: Host,
  runs: Pick<Runs, "report">,
): Promise<{ path: string; kept?: string }[]> {
  const results: { path: string; kept?: string }[] = [];
  for (const runId of namesIn(host, FOLDER)) {
    const report = await runs.report(runId, { values: false }).catch((error: unknown) => {
      if (isCatalystError(error) && ["RunNotFound", "RunEnded"].includes(error.code)) return undefined;
      return { status: "unreadable", notes: [] };
    });
    const hasEnded = !report || report.status === "completed" || report.status === "cancelled";
    for (const path of namesIn(host, worktreesOf(runId)).map((name) => `${worktreesOf(runId)}/${name}`)) {
      const note = notesBy(report?.notes, WORKTREES).find(({ folder }) => folder === path);
      const removal = (): Promise<string | undefined> =>
        note ? removeUnlessItHoldsWork(host, runId, note) : removeIfClean(host, path);
      results.push({ path, kept: hasEnded ? await removal().catch(messageOf) : `its run is ${report?.status}` });
    }
    removeIfEmpty(host, runId);
  }
  return results;
}

/** Its run is gone, and with it all that is known of how it began. */
async function removeIfClean(host: Host, folder: string): Promise<string | undefined> {
  const top = resolve(host.root, folder);
  const worktree = await ownCheckoutOf(host, folder);
  if (!worktree) return "it is not a worktree";
  if (!(await worktree.isClean())) return "it has uncommitted changes";
  if (await worktree.unsavedCommits({ tree: "", head: null, branch: null }))
    return "it has commits that are on no branch";
  await (await checkoutAt(host, "."))?.removeWorktree(top);
  return undefined;
}

function namesIn({ root }: Host, folder: string): string[] {
  const path = resolve(root, folder);
  return existsSync(path) ? readdirSync(path).filter((name) => !name.startsWith(".")) : [];
}

function removeIfEmpty({ root }: Host, runId: string): void {
  const path = resolve(root, worktreesOf(runId));
  if (existsSync(path) && readdirSync(path).length === 0) rmdirSync(path);
}
