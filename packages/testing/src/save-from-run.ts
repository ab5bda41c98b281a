import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import { CatalystError, type RunReport } from "@catalyst/definition";
import { isBigInteger, parseJson, pathInProject, stringifyJson } from "@catalyst/definition/kit";
import type { ScalarTagDefinition } from "js-yaml";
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
  const { DUMP_SCHEMA, dump, intCoreTag } = await import("js-yaml");
  const data = parseJson(stringifyJson({ playbook: installed ? name : `./${base}`, tests: [made] }));
  const usual = DUMP_SCHEMA.tags.find(({ tagName }) => tagName === intCoreTag.tagName) as ScalarTagDefinition;
  const schema = DUMP_SCHEMA.withTags({ ...usual, identify: (value) => isBigInteger(value) || usual.identify(value) });
  await host.files.write(path, dump(data, { schema, lineWidth: 120, noRefs: true }));
  return pathInProject(host.root, path);
}
