import type { Host, StepCall } from "@catalyst/definition";
import type { ApprovalNote } from "../notes/notes.js";
import { Checkout } from "../snapshots/checkout.js";
import { folderOf, inTurn } from "./folder.js";

type ShownFiles = Pick<ApprovalNote, "folder" | "shown">;

/** The snapshots that have been asked for and have not begun, by run and folder. */
const upcoming = new Map<string, Promise<ShownFiles | undefined>>();

/**
 * The files as a checkpoint shows them, or undefined outside git. Checkpoints that open side by side share one snapshot,
 * which begins only after the last of them has asked.
 */
export function filesToShow(host: Host, { runId, cwd }: StepCall): Promise<ShownFiles | undefined> {
  const key = `${runId} ${cwd}`;
  const take = async (): Promise<ShownFiles | undefined> => {
    const checkout = await Checkout.around(host, cwd).finally(() => upcoming.delete(key));
    if (!checkout) return undefined;
    return { folder: folderOf(host, checkout.top), shown: await inTurn(checkout, () => checkout.take(runId)) };
  };
  const files = upcoming.get(key) ?? take();
  upcoming.set(key, files);
  return files;
}
