import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { FileRunStore } from "@catalyst/persistence";
import { generateRegistry } from "@catalyst/registry";
import { CLI, git, type Project, REPOSITORY, tempProject } from "@catalyst/test-support";
import { parseData } from "@catalyst/yaml/internal";
import { describe, expect, test } from "vitest";
import { blocksOf, PACKAGES, PAGES } from "./pages.js";

/** A project with the files that a page shows under their paths, the built packages, and `catalyst` on the PATH. */
function projectOf(page: string) {
  const files = blocksOf(page).flatMap(({ file, code }) => (file ? [[file, code]] : []));
  const project = tempProject({
    ...Object.fromEntries(files),
    "package.json": '{"type": "module"}',
    "bin/catalyst": `#!/bin/sh\nexec node '${CLI}' "$@"\n`,
  });
  chmodSync(project.path("bin/catalyst"), 0o755);
  project.env.PATH = `${project.path("bin")}:${process.env.PATH}`;
  const installed = {
    ...Object.fromEntries(PACKAGES.map((name) => [`@catalyst/${name}`, `packages/${name}`])),
    "@modelcontextprotocol": "packages/mcp/node_modules/@modelcontextprotocol",
    "@types": "node_modules/@types",
    vitest: "node_modules/vitest",
  };
  for (const [name, source] of Object.entries(installed)) {
    mkdirSync(dirname(project.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(REPOSITORY, source), project.path(`node_modules/${name}`));
  }
  return project;
}

const node = ({ root, env }: Project, ...args: string[]) =>
  spawnSync(process.execPath, args, { cwd: root, env, encoding: "utf8" });
const installed = (path: string) => join(REPOSITORY, "node_modules", path);

/** Runs each line. One that is to fail says so in its comment. */
function follow({ root, env }: Project, code: string) {
  for (const line of code.trim().split("\n")) {
    const { status, stderr } = spawnSync("sh", ["-c", line], { cwd: root, env, encoding: "utf8" });
    expect(status, `${line}\n${stderr}`).toBe(Number(/# .*exits (\d)/.exec(line)?.[1] ?? 0));
  }
}

const CHECKED = ["yaml", "json", "markdown", "js", "ts"];

test("no page has a kind of example that is not checked here", () => {
  const languages = new Set(PAGES.flatMap((page) => blocksOf(page).map(({ language }) => language)));
  expect(languages).toEqual(new Set([...CHECKED, "sh", "text"]));
});

describe.each(PAGES.filter((page) => blocksOf(page, ...CHECKED).length > 0))("%s", (page) => {
  if (blocksOf(page, "yaml", "json", "markdown").length > 0)
    test("has playbooks, steps, tests and settings that validate", async () => {
      const project = projectOf(page);
      git(project.root, "init");
      const catalyst = await createCatalyst({ root: project.root, env: project.env });
      const { properties: settings } = JSON.parse((await project.catalyst("schema", "--config")).stdout);
      for (const { code } of blocksOf(page, "json"))
        for (const text of code.startsWith("{\n") ? [code] : code.trim().split("\n")) JSON.parse(text);
      for (const { code } of blocksOf(page, "markdown")) {
        project.write("guided.md", `## Step: inventory\n\n${code}`);
        expect(await project.catalyst("guide", "guided.md", "--dry-run")).toMatchObject({ code: 0, stderr: "" });
      }
      for (const [at, { code, file }] of blocksOf(page, "yaml").entries()) {
        const { value } = parseData(code);
        if (file?.endsWith(".test.yaml")) {
          const { json } = await project.catalyst("test", file, "--json");
          expect(json).toMatchObject({ passed: value.tests.length, failed: 0 });
        } else if (file?.startsWith(".claude/playbooks/")) {
          expect(await project.catalyst("guide", file, "--dry-run")).toMatchObject({ code: 0, stderr: "" });
        } else if (!Array.isArray(value) && Object.keys(value).every((key) => key in settings)) {
          await createCatalyst({ root: tempProject({ ".xe/config.yaml": code }).root, projectActions: false });
        } else {
          // A few steps on their own stand for part of a playbook, whose variables and children are elsewhere.
          const part = Array.isArray(value);
          project.write(`${at}.yaml`, part ? `name: part\nsteps:\n${code}` : code);
          const errors = (await catalyst.validate(`${at}.yaml`)).filter(
            ({ severity, code: kind }) =>
              severity === "error" && kind !== "PlaybookNotFound" && !(part && kind === "UnknownVariable"),
          );
          expect(errors).toEqual([]);
        }
      }
    });

  if (blocksOf(page, "js").length > 0)
    test("has programs that run", () => {
      const project = projectOf(page);
      for (const { code } of blocksOf(page, "js")) {
        project.write("example.mjs", code);
        expect(node(project, "example.mjs")).toMatchObject({ status: 0, stderr: "" });
      }
    });

  if (blocksOf(page, "ts").length > 0)
    test("has TypeScript that compiles against the built declarations, and tests that pass", async () => {
      const project = projectOf(page);
      const files = blocksOf(page, "ts").map(({ file }) => file);
      if (project.exists("src")) await generateRegistry({ root: project.root });
      const strict = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
      expect(node(project, installed("typescript/bin/tsc"), ...strict, ...files)).toMatchObject({
        status: 0,
        stdout: "",
      });
      for (const file of files.filter((name) => name.endsWith(".test.ts")))
        expect(node(project, installed("vitest/vitest.mjs"), "run", file)).toMatchObject({ status: 0 });
    });
});

test("the tutorial works as it is written", () => {
  const project = projectOf("docs/tutorial.md");
  for (const { language, code } of blocksOf("docs/tutorial.md")) {
    if (language === "yaml") project.write(".xe/playbooks/release.yaml", code);
    else follow(project, code);
  }
  expect(project.lines("published.log")).toEqual(["1.2.0 to web1", "1.2.0 to web2"]);
});

test.each(["docs/guided.md", "packages/guided/README.md", "packages/playbooks/README.md"])(
  "the commands of %s work as they are written",
  (page) => {
    const project = projectOf(page);
    for (const { code } of blocksOf(page, "sh")) follow(project, code);
  },
);

test.each([
  ["docs/writing-actions.md", "HELLO"],
  ["packages/actions-bash/README.md", "2"],
  ["packages/actions-file/README.md", "Wrote docs/notes.md"],
  ["packages/actions-git/README.md", '["NOTES.md"]'],
  ["packages/actions-script/README.md", "big-launch has 10 characters"],
])("the playbook of %s runs, and shows %s", async (page, shown) => {
  const project = projectOf(page);
  project.write("README.md", "one\ntwo\n");
  project.write("example.yaml", blocksOf(page, "yaml")[0].code);
  project.write(".gitignore", "*\n!NOTES.md\n");
  execFileSync("git", ["init", "--quiet"], { cwd: project.root, env: project.env });
  const { code, stdout } = await project.catalyst("run", "example.yaml", "--quiet");
  expect([code, stdout.trim().slice(-shown.length)]).toEqual([0, shown]);
});

test("the manual's playbook in code runs", async () => {
  expect((await projectOf("docs/language.md").catalyst("run", "count", "--json")).json.outputs).toEqual({ times: 2 });
});

test("the manual's journal is one that can be read", async () => {
  const { path } = tempProject({ "run-example/journal.jsonl": blocksOf("docs/journal.md", "json")[0].code });
  const run = await new FileRunStore({ runsDir: path(".") }).read("example");
  expect([...run.events()]).toEqual([{ type: "example", at: 1767323045006 }]);
});

test("the manual's --json is what a paused run prints", async () => {
  const shown = JSON.parse(blocksOf("docs/cli.md", "json")[0].code);
  const ask = { name: "ask", checkpoint: "Go?", when: "index == 2" };
  const steps = [{ name: "deploy", "for-each": "host", in: ["a", "b", "c"], steps: [ask] }];
  const project = tempProject({ "deploy.json": JSON.stringify({ name: "deploy", steps }) });
  expect((await project.catalyst("run", "deploy.json", "--run-id", shown.runId, "--json")).json).toEqual(shown);
});

test("the declarations of every package's entries are whole", () => {
  const project = projectOf("README.md");
  const entries = PACKAGES.flatMap((name) => {
    const { exports = {} } = JSON.parse(readFileSync(join(REPOSITORY, "packages", name, "package.json"), "utf8"));
    return Object.keys(exports).flatMap((entry) => (exports[entry].types ? `@catalyst/${name}${entry.slice(1)}` : []));
  });
  project.write("all.ts", entries.map((entry) => `import "${entry}";`).join("\n"));
  const { stdout } = node(
    project,
    installed("typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--types",
    "node",
    "all.ts",
  );
  // Other projects' declarations are not ours to mend.
  expect(stdout.split("\n").filter((line) => /^\S/.test(line) && !line.includes("node_modules/.pnpm/"))).toEqual([]);
});
