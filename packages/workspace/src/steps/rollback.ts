import { CatalystError, type Host, type StepCall } from "@catalyst/definition";
import { changedByPeople, type FilesNote, listed } from "../notes/notes.js";
import { Checkout } from "../snapshots/checkout.js";
import { commandToRedo, inTurn } from "./folder.js";
import { putBack } from "./put-back.js";

/** The step that may roll each checkout back, as its run and path. */
const claims = new Map<string, string>();

export function sharedFolderError(): CatalystError {
  const message = '"rollback" would also undo the work of a step that runs beside this one, in the same folder.';
  return new CatalystError(
    message,
    "SharedFolder",
    'Give the step or its loop "worktree: merge", or run them one at a time.',
  );
}

/** Refuses a step that does not have its checkout to itself. Gives the function to call when the step has ended. */
export async function claimFolder(host: Host, { top }: Checkout, call: StepCall): Promise<() => void> {
  const shared = call.sharedFolder();
  if (shared !== undefined && (await Checkout.around(host, shared))?.top === top) throw sharedFolderError();
  const [own, other] = [`${call.runId}/${call.path}`, claims.get(top)];
  if (other === undefined) claims.set(top, own);
  else if (!`${own}/`.startsWith(`${other}/`)) throw sharedFolderError();
  return () => {
    if (claims.get(top) === own) claims.delete(top);
  };
}

/**
 * Saves the files, and then puts back those that the step changed. After an `interrupted` attempt the step is made again
 * at once, so nothing says that it was undone.
 */
export function rollBack(
  checkout: Checkout,
  call: StepCall,
  note: FilesNote,
  { interrupted = false } = {},
): Promise<FilesNote> {
  const { folder, before } = note;
  return inTurn(checkout, async () => {
    // After a crash this also saves whatever was changed since.
    const now = await checkout.take(call.runId, { since: before });
    const after = (note.rollback && note.after) || now;
    const rollback = note.rollback ?? {
      attempt: call.attempt,
      spared: changedByPeople(call.notes(), folder, call.path),
    };
    if (!interrupted) await call.recordNote({ folder, before, after, rollback } satisfies FilesNote);

    const changed = (await checkout.changes(before.tree, after.tree)).map(({ path }) => path);
    const spared = new Set(rollback.spared);
    const paths = new Set(changed.filter((path) => !spared.has(path)));
    await putBack(checkout, call, { now, before, paths });
    if (paths.size > 0)
      call.warn(
        `Put back ${listed([...paths])}. To get them as they were left: ${commandToRedo(checkout, before.tree, after.tree, rollback.spared)}`,
      );
    if (paths.size < changed.length)
      call.warn(`Left alone what was edited during a wait: ${listed(changed.filter((path) => spared.has(path)))}.`);
    if (after.head !== before.head || after.branch !== before.branch)
      call.warn("The step made a commit or switched the branch, and that stays. Only files are put back.");
    if (interrupted) return note;
    const done: FilesNote = { folder, before, after, rollback: { ...rollback, done: true } };
    await call.recordNote(done);
    return done;
  });
}
