import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Catalyst } from "../catalyst.js";
import { runsFolder } from "../project/root.js";

/** In a run's folder, it says that the run is shared. */
export const SHARED_FILE = "shared.json";

export interface ShareFlags {
  share?: boolean;
  takeOver?: boolean;
}

/** Goes on with a run. A shared one is claimed first, and pushed back afterwards. */
export async function withRun<T>(
  catalyst: Catalyst,
  runId: string,
  { share, takeOver }: ShareFlags,
  work: () => Promise<T>,
): Promise<T> {
  const shared = share || takeOver || existsSync(join(runsFolder(catalyst.root), `run-${runId}`, SHARED_FILE));
  // A live process here has the claim already, and takes answers as messages.
  if (!shared || (await catalyst.store.holder(runId))) return work();
  const runs = await (await import("./shared-runs.js")).SharedRuns.open(catalyst);
  return runs.hold(runId, { takeOver }, work).finally(runs.branch.close);
}
