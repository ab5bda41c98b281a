import type { Host, Next, Outcome, Refusal, StepCall } from "@catalyst/definition";
import { APPROVALS, type ApprovalNote, listed, notesBy, type PassedGates, SNAPSHOTS } from "../notes/notes.js";
import { Checkout, type Snapshot } from "../snapshots/checkout.js";
import { checkoutOf, inTurn, tolerating } from "./folder.js";
import { filesToShow } from "./shown-files.js";
import { keyOf } from "./uses.js";

/** Ties an approval to the files that it was given on, and refuses it where `pin` or `recheck` says so. */
export async function aroundApproval(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  // Finding the checkout takes a process, and a resume may pass thousands of open checkpoints. Only a key needs it at once.
  if (keyOf(call)) await checkoutOf(host, call);
  let note = await tolerating(call, () => noteOfQuestion(host, call));
  if (!note) return next(call);
  for (;;) {
    const outcome = await next(call);
    if (outcome.status === "cancelled" || note.approved) return outcome;
    const asked: ApprovalNote = note;
    const checkout = await Checkout.around(host, call.cwd);
    const seen = checkout && (await tolerating(call, () => changesSince(checkout, call, asked.shown)));
    if (!seen) return outcome;
    const { now, changed } = seen;
    if (outcome.status !== "completed") {
      await call.recordNote({ ...asked, changed } satisfies ApprovalNote);
      return outcome;
    }

    const pinned = call.source.pin ? pinRefusal(asked.shown, now, changed) : undefined;
    if (!pinned && changed.length > 0) call.warn(`Changed during the wait: ${listed(changed)}.`);
    const rechecked = pinned || !call.source.recheck || now.tree === asked.checked ? [] : gatesThatPassed(call, asked);
    const failure = await firstFailure(call, rechecked, `${asked.refusals}-${now.tree.slice(0, 7)}`);
    if (failure?.status === "cancelled") return failure;
    const refusal = pinned ?? (failure && gateRefusal(failure, changed));
    if (!refusal) {
      await call.recordNote({ ...asked, approved: now, changed, rechecked } satisfies ApprovalNote);
      return outcome;
    }
    call.askAgain(refusal);
    note = { ...asked, shown: pinned ? now : asked.shown, refusals: asked.refusals + 1 };
    await call.recordNote(note);
  }
}

/** A checkpoint that asks anew, as after a rejection, shows the files as they are. Its gates still passed on the old ones. */
async function noteOfQuestion(host: Host, call: StepCall): Promise<ApprovalNote | undefined> {
  const earlier = call.note as ApprovalNote | undefined;
  if (earlier && call.stage !== "new") return earlier;
  const files = await filesToShow(host, call);
  if (!files) return undefined;
  const note = { ...files, checked: earlier?.checked ?? files.shown.tree, refusals: earlier?.refusals ?? 0 };
  await call.recordNote(note satisfies ApprovalNote);
  return note;
}

async function changesSince(
  checkout: Checkout,
  call: StepCall,
  shown: Snapshot,
): Promise<{ now: Snapshot; changed: string[] }> {
  const now = await inTurn(checkout, () => checkout.take(call.runId, { since: shown }));
  if (now.tree === shown.tree) return { now, changed: [] };
  // A run that was copied without its snapshots can tell that files differ, but not which.
  if (!(await checkout.has(shown.tree))) return { now, changed: ["some files"] };
  return { now, changed: (await checkout.changes(shown.tree, now.tree)).map(({ path }) => path) };
}

function pinRefusal(shown: Snapshot, now: Snapshot, changed: string[]): Refusal | undefined {
  const nameOf = ({ branch }: Snapshot): string => branch ?? "a detached HEAD";
  const differences = [
    ...(now.branch === shown.branch ? [] : [`the checkout has gone from ${nameOf(shown)} to ${nameOf(now)}`]),
    ...(changed.length === 0 ? [] : [`${listed(changed)} changed`]),
  ];
  if (differences.length === 0) return undefined;
  const message = `The approval was not taken. Since it was asked for, ${differences.join(", and ")}.`;
  return { code: "WorkspaceChanged", message, guidance: "Look at the files as they are now, and approve again." };
}

/** The gates of earlier steps that passed on the tree that was shown, the first time or at an earlier checkpoint. */
function gatesThatPassed(call: StepCall, { folder, checked }: ApprovalNote): PassedGates[] {
  const notes = call.notes();
  const passed = [
    ...notesBy(notes, SNAPSHOTS).flatMap(({ path: step, gates, after, folder: its }) =>
      gates && its === folder && after?.tree === checked ? { step, gates } : [],
    ),
    ...notesBy(notes, APPROVALS).flatMap(
      (note) => (note.folder === folder && note.approved?.tree === checked && note.rechecked) || [],
    ),
  ];
  return [...new Map(passed.map((one) => [one.step, one])).values()];
}

async function firstFailure(call: StepCall, passed: PassedGates[], key: string): Promise<Outcome | undefined> {
  for (const [index, { gates }] of passed.entries()) {
    const outcome = await call.runGates(`${key}-${index}`, gates);
    if (outcome.status !== "completed") return outcome;
  }
  return undefined;
}

function gateRefusal(failure: Outcome, changed: string[]): Refusal {
  const why = "error" in failure ? failure.error.message : "";
  const since = changed.length > 0 ? `, since ${listed(changed)} changed` : "";
  return {
    code: "GateFailed",
    message: `The approval was not taken${since}. ${why}`,
    guidance: "Put right what the gate checks, and approve again.",
  };
}
