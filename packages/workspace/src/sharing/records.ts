import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CatalystError, type RunReport } from "@catalyst/definition";
import { Git } from "../git/git.js";
import type { WorkspaceOptions } from "../options.js";
import { runFolderOf } from "./mark.js";
import { RunsBranch } from "./runs-branch.js";

/** A run that cannot be read is left out, so that it keeps no other from going on. */
export function sharedRuns({ host, store, readRuns }: WorkspaceOptions): Promise<RunReport[]> {
  return RunsBranch.use(new Git(host), async (branch) => {
    await branch.refresh();
    const runs = readRuns(runFolderOf(store).storeAt(branch.folder));
    const reports = await Promise.allSettled((await runs.list()).map(({ runId }) => runs.report(runId)));
    return reports.flatMap((report) => (report.status === "fulfilled" ? report.value : []));
  });
}

export async function editShared(
  { host }: WorkspaceOptions,
  name: string,
  message: string,
  edit: (text: string) => string,
): Promise<void> {
  if (!/^\w[\w.-]*$/.test(name))
    throw new CatalystError(`"${name}" cannot name a shared file.`, "InvalidOption", 'Use letters, digits and "_.-".');
  await RunsBranch.use(new Git(host), (branch) =>
    branch.update(message, (folder) => {
      const file = join(folder, name);
      writeFileSync(file, edit(existsSync(file) ? readFileSync(file, "utf8") : ""));
    }),
  );
}
