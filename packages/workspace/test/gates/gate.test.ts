import { symlinkSync } from "node:fs";
import { git, tempProject, until, writeFiles } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { matcherOf } from "../../src/gates/globs.js";
import { busyRepository } from "../repository.js";

const LOOK = "echo $(cat app.txt) / $(ls check) >> $RAN";
const TAMPER = "echo changed > app.txt; mkdir -p check; echo new > check/new; echo ignored > check/shadow.log";

function withChecks(playbook: string) {
  const project = busyRepository(playbook);
  project.write("check/old", "old\n");
  project.write("hidden/check/secret", "the hidden answer\n");
  return project;
}
const isAsTampered = (project) => [project.read("app.txt"), project.sh("ls check").trim().split("\n")];
const TAMPERED = ["changed\n", ["new", "old", "shadow.log"]];

describe("pristine", () => {
  test("shows a gate those paths as the playbook found them, and leaves the folder as the step left it", async () => {
    const project = withChecks(`steps:
  - bash: ${TAMPER}
  - bash: "true"
    gates: [{bash: "${LOOK}; echo gate > app.txt; touch dropping", pristine: [check, app.txt]}, bash: ${LOOK}]`);
    const { code, stderr } = await project.run();
    expect([code, project.log()]).toEqual([0, ["one two three / old", "changed / new old shadow.log"]]);
    expect([isAsTampered(project), project.exists("dropping"), project.usersWorkIsWhole()]).toEqual([
      TAMPERED,
      false,
      true,
    ]);
    expect(stderr).toMatch(/Undid what changed while a gate had other files: app.txt, dropping/);
    const { gates } = (await project.catalyst("receipt", "r", "--json")).json;
    expect(gates.map(({ pristine, final }) => [pristine, final])).toEqual([
      [["app.txt", "check/new", "check/shadow.log"], true],
      [undefined, true],
    ]);
  });

  test("with since, goes by the step of the same round, and in a child by that child's start", async () => {
    const project = withChecks(`steps:
  - for-each: n
    in: [a, b]
    steps:
      - {name: first, bash: "echo {{n}} >> app.txt"}
      - {bash: "true", gates: [{bash: "${LOOK}", pristine: app.txt, since: first}]}
  - playbook: ./child.yaml`);
    project.write(
      "child.yaml",
      `name: child\nsteps: [bash: echo c >> app.txt]\ngates: [{bash: "${LOOK}", pristine: "*.txt"}]`,
    );
    expect((await project.run()).code).toBe(0);
    expect(project.log()).toEqual(["one two three / old", "one two three a / old", "one two three a b / old"]);
  });

  test("works in a package of a monorepo, whose installed links lead to the changed code", async () => {
    const project = busyRepository(`steps:
  - cwd: packages/app
    bash: echo 'module.exports = 2' > ../lib/index.js; echo 'process.exit(1)' > test.js
    gates: [{bash: node test.js >> $RAN, pristine: [test.js]}]`);
    writeFiles(project.root, {
      "packages/lib/index.js": "module.exports = 1",
      "packages/app/test.js": 'console.log(require("lib"))',
    });
    writeFiles(project.root, { "node_modules/.gitignore": "*" });
    symlinkSync("../packages/lib", project.path("node_modules/lib"));
    expect([(await project.run()).code, project.log()]).toEqual([0, ["2"]]);
  });

  test.each([
    ["SIGINT", "resume"],
    ["SIGKILL", "resume"],
    ["SIGKILL", "cancel"],
    ["SIGKILL", "diff"],
  ])("leaves the step's files after %s and %s, with what the user has written since", async (signal, command) => {
    const project = withChecks(`steps:
  - bash: ${TAMPER}
    gates: [{bash: "test -e $RAN || { ${LOOK}; exec sleep 20; }", pristine: [check, app.txt], overlay: hidden}]`);
    const { child, ended } = project.start(["run", "it.yaml", "--run-id", "r"], {
      env: { RAN: project.path("../ran") },
    });
    await until(() => project.log().length > 0);
    expect((await project.catalyst("diff", "r")).stdout).toContain("+changed");
    child.kill(signal);
    await ended;
    expect(project.exists("check/secret")).toBe(signal === "SIGKILL");
    project.write("later.txt", "mine\n");
    await project.catalyst(command, "r");
    expect([project.log(), isAsTampered(project)]).toEqual([["one two three / old secret"], TAMPERED]);
    expect([project.read("later.txt"), project.usersWorkIsWhole()]).toEqual(["mine\n", true]);
    expect(git(project.root, "cat-file", "--batch-all-objects", "--batch")).not.toContain("the hidden answer");
  });
});

describe("failsBefore", () => {
  test.each([
    ["a test that fails before and passes after", "echo grep -q four app.txt > check/new; echo four >> app.txt", 0, ""],
    ["no test", "echo four >> app.txt", 1, "No test was added or changed"],
    ["a test that always passes", "echo true > check/new", 1, "also passes on the code as it was before"],
    ["a test that always fails", "echo false > check/new", 1, "exited with code 1"],
  ])("judges %s", async (_what, work, code, message) => {
    const project = withChecks(`steps: [{bash: "${work}", gates: [{bash: sh check/new, failsBefore: check/**}]}]`);
    const result = await project.run();
    expect([result.code, result.output]).toEqual([code, expect.stringContaining(message)]);
    expect(project.read("app.txt").includes("four")).toBe(work.includes("four"));
  });

  test("killed in its second run, a gate goes on with that", async () => {
    const project = withChecks(`steps:
  - bash: echo four >> app.txt; touch check/new
    gates: [{bash: 'tail -1 app.txt >> $RAN; test $(wc -l < $RAN) != 2 || exec sleep 20; grep -q four app.txt', failsBefore: check}]`);
    const { child, ended } = project.start(["run", "it.yaml", "--run-id", "r"], {
      env: { RAN: project.path("../ran") },
    });
    await until(() => project.log().length === 2);
    child.kill("SIGKILL");
    await ended;
    expect([(await project.catalyst("resume", "r")).code, project.log()]).toEqual([0, ["three", "four", "four"]]);
  });
});

describe("overlay", () => {
  test("leaves nothing of the checks behind, whatever the gate and the step do to catch them", async () => {
    const project = withChecks(`steps:
  - bash: mkdir trap.log; rm -r check; ln -s trap.log check
    gates: [{bash: "cat check/secret | tee copy copy.log; cat check/secret >> app.txt; false", overlay: hidden}]`);
    const { json, stderr } = await project.run("--json");
    expect(json.error.message).toMatch(/did not pass: The hidden checks failed.$/);
    expect(stderr).toMatch(/Moved what was written during the hidden checks to .*: app.txt, copy/);
    expect(project.sh("grep -rl 'hidden answer' . --exclude-dir=.git --exclude-dir=runs; readlink check")).toBe(
      "./hidden/check/secret\ntrap.log\n",
    );
    expect(git(project.root, "cat-file", "--batch-all-objects", "--batch")).not.toContain("the hidden answer");
    expect([project.read("app.txt"), project.usersWorkIsWhole()]).toEqual(["one\ntwo\nthree\n", true]);
  });

  test("validate says where git's history gives it away", async () => {
    const project = withChecks("steps: [{bash: 'true', gates: [{bash: sh check/secret, overlay: hidden}]}]");
    expect((await project.catalyst("validate", "it.yaml")).output).not.toContain("OverlayInHistory");
    project.sh("git add hidden; git commit -qm Add hidden; git rm -rq --cached hidden; git commit -qm Remove");
    expect((await project.catalyst("validate", "it.yaml")).output).toContain("OverlayInHistory");
  });
});

describe("validate", () => {
  const agent = (keys: string) => `[{agent: Fix it, command: node, ${keys}}]`;
  test.each([
    ["[{bash: 'true', pristine: a}]", '"pristine" is for a gate'],
    ["[{name: first, bash: 'true', gates: [{bash: ls, pristine: a, since: frist}]}]", 'Did you mean "first"'],
    ["[{bash: 'true', gates: [{bash: ls, overlay: .}]}]", "holds the project itself"],
    ["[parallel: [bash: ls, {bash: 'true', gates: [{bash: ls, pristine: a}]}]]", "SharedFolder"],
    [agent("protect: [test/**], gates: [bash: npm test]"), "by writing package.json"],
    [agent("gates: [{bash: make && ./ci/check.sh, pristine: Makefile}]"), "by writing ci/check.sh"],
    [agent("gates: [{bash: npm test, pristine: ['**', '!src']}]"), undefined],
    [agent("protect: [package.json], gates: [bash: npm test]"), undefined],
    [agent("tools: [Read], gates: [bash: npm test]"), undefined],
  ])("of %s says %s", async (steps, message) => {
    const { output } = await busyRepository(`steps: ${steps}`).catalyst("validate", "it.yaml");
    if (message) expect(output).toContain(message);
    else expect(output).not.toMatch(/GateRewritable|error/);
  });

  test("refuses the keys outside a repository", async () => {
    const project = tempProject({ "p.yaml": "name: p\nsteps: [{bash: 'true', gates: [{bash: ls, pristine: a}]}]" });
    expect((await project.catalyst("run", "p.yaml")).output).toContain("NotARepository");
  });
});

test.each([
  [["test"], "", "test/a/b.js", true],
  [["./test/"], "", "test/.hidden", true],
  [["test"], "", "tests/a.js", false],
  [["**", "!src"], "", "src/a.js", false],
  [["**", "!src"], "", ".npmrc", true],
  [["*.json"], "apps/[id] (new)/", "apps/[id] (new)/a.json", true],
  [["../../package.json"], "apps/a/", "package.json", true],
  [["**"], "apps/a/", "apps/b/x", false],
  [[], "", "a", false],
])("the globs %j from %j match %s: %s", (globs, prefix, path, expected) => {
  expect(matcherOf(globs, prefix)(path)).toBe(expected);
});
