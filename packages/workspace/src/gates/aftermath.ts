import type { Host, PlaybookCall, RunReport } from "@catalyst/definition";
import { listed, notesBy, SNAPSHOTS } from "../notes/notes.js";
import type { Aftermath, Checkout } from "../snapshots/checkout.js";
import { checkoutAt, commandToRedo } from "../steps/folder.js";

/** Says what was undone when the files came back from a gate, and how to get that again. */
export function reportAftermath(
  checkout: Checkout,
  { warn }: Pick<PlaybookCall, "warn">,
  { undone, setAside, exposed = [] }: Aftermath = {},
): void {
  if (undone)
    warn(
      `Undid what changed while a gate had other files: ${listed(undone.paths)}. To get that again: ${commandToRedo(checkout, undone.from, undone.to)}`,
    );
  if (setAside)
    warn(`Moved what was written during the hidden checks to ${setAside.folder}: ${listed(setAside.paths)}.`);
  if (exposed.length > 0)
    warn(
      `The hidden checks changed ${listed(exposed)}, which git ignores, so that stays and an agent may read it. List it in the sandbox's "readOnly" or "hide".`,
    );
}

/** Puts back what a gate of this run had swapped when its process died. */
export async function mendFoldersOf(host: Host, { notes }: RunReport): Promise<void> {
  for (const folder of new Set(notesBy(notes, SNAPSHOTS).map((note) => note.folder)))
    await (await checkoutAt(host, folder))?.mend();
}
