import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import { CatalystError, type RunReport } from "@catalyst/definition";
import { pathInProject } from "@catalyst/definition/kit";
import { testFromRun } from "./from-run.js";
import type { Workbench } from "./workbench.js";

/**
 * Makes a test from a run, and gives its file. That lies beside the playbook, or in `.xe/playbooks/` for one that is
 * installed or in one of the `libraries` folders.
 */
export async function saveFromRun(
  { host, actions }: Workbench,
  report: RunReport,
  libraries: readonly string[],
): Promise<string> {
  const { runId, file } = report;
  const made = testFromRun(report, actions);
  if (file === undefined)
    throw new CatalystError(`Run ${runId} did not begin from a file.`, "PlaybookNotFound", "Write its test by hand.");
  const playbook = resolve(host.root, file);
  const { name, base } = parse(playbook);
  const installed = isAbsolute(file)
    ? libraries.some((library) => playbook.startsWith(library))
    : file.includes("node_modules/");
  const folder = installed ? join(host.root, ".xe", "playbooks") : dirname(playbook);
  const path = [name, `${name}.${runId}`]
    .map((stem) => join(folder, `${stem}.test.yaml`))
    .find((candidate) => !existsSync(candidate));
  if (path === undefined)
    throw new CatalystError(
      `There is already a test from run ${runId}.`,
      "TestExists",
      `Delete ${name}.${runId}.test.yaml to make it again.`,
    );
  const { dump } = await import("js-yaml");
  const data = JSON.parse(JSON.stringify({ playbook: installed ? name : `./${base}`, tests: [made] }));
  await host.files.write(path, dump(data, { lineWidth: 120, noRefs: true }));
  return pathInProject(host.root, path);
}
