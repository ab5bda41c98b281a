import type { PlaybookCall } from "@catalyst/definition";
import { listed } from "../notes/notes.js";
import type { Checkout, Snapshot } from "../snapshots/checkout.js";
import { commandToRedo } from "./folder.js";

/** Makes these paths as they were `before`. `now` has the files as they are. */
export async function putBack(
  checkout: Checkout,
  call: Pick<PlaybookCall, "runId" | "warn">,
  { now, before, paths }: { now: Snapshot; before: Snapshot; paths: ReadonlySet<string> },
): Promise<void> {
  await checkout.putFiles(now.tree, before.tree, { only: (path) => paths.has(path) });
  if (![...paths].some((path) => /(^|\/)\.gitignore$/.test(path))) return;

  // New files that a changed .gitignore hid have only now come to light.
  const { tree } = await checkout.take(call.runId, { since: before });
  const appeared = (await checkout.changes(now.tree, tree)).filter(
    ({ path, status }) => status === "added" && !paths.has(path),
  );
  const hidden = new Set(appeared.map(({ path }) => path));
  if (hidden.size === 0) return;
  await checkout.putFiles(tree, before.tree, { only: (path) => hidden.has(path) });
  const { tree: without } = await checkout.take(call.runId, { since: before });
  call.warn(
    `Removed ${listed([...hidden])}, which the changed .gitignore hid. To get them again: ${commandToRedo(checkout, without, tree)}`,
  );
}
