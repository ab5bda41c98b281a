import type { Host, Next, Outcome, PlaybookCall, StepCall } from "@catalyst/definition";
import type { FilesNote } from "../notes/notes.js";
import { Checkout } from "../snapshots/checkout.js";
import { checkoutOf, folderOf, inTurn, succeeded, tolerating } from "./folder.js";
import { claimFolder, rollBack } from "./rollback.js";
import { tidyWorktrees } from "./tidy.js";

/** Notes the files as a step found them and as it left them, and for `rollback` puts them back. */
export async function aroundStep(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  const checkout = await checkoutOf(host, call);
  if (!checkout) return next(call);
  if (!call.source.rollback) return noting(host, checkout, call, next);
  const release = await claimFolder(host, checkout, call);
  call.onRelease(async () => release());
  try {
    return await rollingBack(host, checkout, call, next);
  } finally {
    release();
  }
}

async function noting(host: Host, checkout: Checkout, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  // A step that an earlier release began has no snapshot from before it, and one from now would mislead.
  const note =
    (call.note as FilesNote | undefined) ??
    (call.stage === "new" ? await tolerating(call, () => noteBefore(host, checkout, call)) : undefined);
  const outcome = await next(call);
  if (note && outcome.status !== "cancelled") await tolerating(call, () => noteAfter(checkout, call, note, outcome));
  return outcome;
}

async function rollingBack(
  host: Host,
  checkout: Checkout,
  call: StepCall,
  next: Next<StepCall, Outcome>,
): Promise<Outcome> {
  let note = call.note as FilesNote | undefined;
  if (note && call.stage === "repeated" && !note.rollback)
    note = await rollBack(checkout, call, note, { interrupted: true });
  else if (note?.rollback && !note.rollback.done) note = await rollBack(checkout, call, note);
  // What an earlier attempt did is no longer in the files, so none of it counts as finished.
  const isUndone = note?.rollback !== undefined && note.rollback.attempt !== call.attempt;
  if (isUndone) call.startOver();
  if (!note || isUndone || (call.stage === "new" && !note.rollback)) note = await noteBefore(host, checkout, call);

  const outcome = await next(call);
  if (outcome.status === "cancelled") return outcome;
  if (!("error" in outcome)) {
    await noteAfter(checkout, call, note, outcome);
    return outcome;
  }
  if (!note.rollback) await rollBack(checkout, call, note);
  const { message } = outcome.error;
  // An agent that is to try again reads this too.
  const undone = `${message}${message.includes("\n") ? "\n" : " "}The files are back as they were before the step.`;
  return { ...outcome, error: { ...outcome.error, message: undone } };
}

async function noteBefore(host: Host, checkout: Checkout, call: StepCall | PlaybookCall): Promise<FilesNote> {
  const note = {
    folder: folderOf(host, checkout.top),
    before: await inTurn(checkout, () => checkout.take(call.runId)),
  };
  await call.recordNote(note);
  return note;
}

async function noteAfter(
  checkout: Checkout,
  call: StepCall | PlaybookCall,
  { folder, before }: FilesNote,
  outcome: Outcome,
): Promise<void> {
  const after = await inTurn(checkout, () => checkout.take(call.runId, { since: before }));
  const gates = "packGates" in call && succeeded(outcome) ? call.packGates() : undefined;
  await call.recordNote({ folder, before, after, gates } satisfies FilesNote);
}

/** Notes the files at the start and the end of a run. */
export async function aroundPlaybook(
  host: Host,
  call: PlaybookCall,
  next: Next<PlaybookCall, Outcome>,
): Promise<Outcome> {
  const checkout = await Checkout.around(host, call.cwd);
  if (!checkout) return next(call);
  const note = (call.note as FilesNote | undefined) ?? (await tolerating(call, () => noteBefore(host, checkout, call)));
  if (note?.after) await call.recordNote({ ...note, after: undefined });
  const outcome = await next(call);
  if (note) await tolerating(call, () => noteAfter(checkout, call, note, outcome));
  if (outcome.status !== "failed") await tidyWorktrees(host, call);
  return outcome;
}
