import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder, tempProject, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";

const CI = `name: ci
steps:
  - {name: check, bash: "bash {{$playbook.dir}}/check.sh >> log"}
  - checkpoint: Go?
  - playbook: announce`;

/** Installs a version of the library as pnpm does: a link to a folder that is named after the version. */
function install(project, version, ci = CI) {
  const folder = join(scratchFolder(), `playbooks@${version}`);
  writeFiles(folder, {
    "package.json": JSON.stringify({ name: "@team/playbooks", version, exports: {} }),
    "playbooks/ci.yaml": ci,
    "playbooks/check.sh": `echo checked by ${version}`,
    "playbooks/announce.yaml": `name: announce\nsteps: [bash: "false; echo announced by ${version} >> log"]`,
  });
  const link = project.path("node_modules/@team/playbooks");
  rmSync(link, { force: true });
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(folder, link);
}

const user = () =>
  tempProject({
    ".xe/config.yaml": "playbooks: ['@team/playbooks']\ndefaults: {bash: {strict: true}}",
    ".xe/playbooks/announce.yaml": "name: announce\nsteps: [bash: 'false; echo own >> log']",
  });

test("two projects use one library, and after an upgrade a paused run goes on, or says why not", async () => {
  const [one, two] = [user(), user()];
  for (const project of [one, two]) {
    install(project, "1.0.0");
    expect((await project.catalyst("run", "@team/playbooks/ci", "--run-id", "r")).code).toBe(3);
  }
  install(one, "1.1.0", `${CI}\n  - bash: echo new step >> log`);
  expect((await one.catalyst("approve", "r")).code).toBe(0);
  expect(one.lines("log")).toEqual(["checked by 1.0.0", "announced by 1.1.0", "new step"]);

  install(two, "2.0.0", CI.replace("check.sh", "check.sh --all"));
  const refused = await two.catalyst("approve", "r", "--json");
  expect(refused.json.error).toMatchObject({ code: "PlaybookChanged", message: expect.stringContaining("check") });
  expect((await two.catalyst("list")).stdout).toContain("@team/playbooks/ci");
});

test("a library that is not installed is named, and a folder's playbooks go by their own names", async () => {
  const project = user();
  expect((await project.catalyst("run", "@team/playbooks/ci")).stderr).toContain("npm install @team/playbooks");
  project.write(".xe/config.yaml", "playbooks: [shared]");
  project.write("shared/hi.yaml", "name: hi\nsteps: [display: Hello]");
  expect((await project.catalyst("run", "hi")).stdout).toContain("Hello");
});

test("the project's defaults reach its own playbooks, under theirs, and a misspelt action is refused", async () => {
  const project = user();
  expect((await project.catalyst("run", "announce")).code).toBe(1);
  project.edit(".xe/playbooks/announce.yaml", "steps:", "defaults: {bash: {strict: false}}\nsteps:");
  expect([(await project.catalyst("run", "announce")).code, project.lines("log")]).toEqual([0, ["own"]]);
  project.edit(".xe/config.yaml", "{bash:", "{bsh:");
  expect((await project.catalyst("run", "announce")).stderr).toMatch(/config\.yaml are for "bsh".*"bash"/s);
});
