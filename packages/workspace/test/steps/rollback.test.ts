import { once } from "node:events";
import { createServer } from "node:http";
import { tempProject, until } from "@catalyst/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { busyRepository } from "../repository.js";

const APP = "one\ntwo\nthree\n";

describe("rollback", () => {
  test("puts the files back before each retry and after the last, and says how to get them again", async () => {
    const project = busyRepository(`steps:
  - bash: cat app.txt >> $RAN; echo wreck > app.txt; mkdir deep; echo x > deep/new; rm notes.txt; echo x > built.log; false
    rollback: true
    errorPolicy: {default: {action: Stop, retryCount: 1}}`);
    const { code, stderr } = await project.run();
    expect([code, project.log().join()]).toEqual([1, "one,two,three,one,two,three"]);
    expect([project.read("app.txt"), project.exists("deep"), project.exists("built.log")]).toEqual([APP, false, true]);
    expect(project.usersWorkIsWhole()).toBe(true);

    project.sh(/git -C .* apply/.exec(stderr)[0]);
    expect([project.read("app.txt"), project.exists("deep/new"), project.exists("notes.txt")]).toEqual([
      "wreck\n",
      true,
      false,
    ]);
  });

  test.each([
    ["a step whose gate failed", "{bash: echo four >> app.txt, rollback: true, gates: [bash: test -e ready.log]}"],
    ["a flow", "{try: [bash: echo four >> app.txt, bash: test -e ready.log], rollback: true}"],
  ])("has a resume make all of %s again, on what the user has edited since", async (_what, step) => {
    const project = busyRepository(`steps: [bash: echo first >> $RAN, ${step}]`);
    expect((await project.run()).code).toBe(1);
    project.write("app.txt", "zero\n");
    expect((await project.catalyst("resume", "r")).code).toBe(1);
    expect(project.read("app.txt")).toBe("zero\n");
    project.write("ready.log", "");
    expect((await project.catalyst("resume", "r")).code).toBe(0);
    expect([project.read("app.txt"), project.log()]).toEqual(["zero\nfour\n", ["first"]]);
  });

  test("removes what a rewritten .gitignore hid, and leaves what that had ignored", async () => {
    const project = busyRepository(
      "steps: [{bash: echo junk/ > .gitignore; mkdir junk; touch junk/a; false, rollback: true}]",
    );
    project.write("old.log", "kept");
    await project.run();
    expect([project.read(".gitignore"), project.exists("junk"), project.read("old.log")]).toEqual([
      ".xe/\n*.log\n",
      false,
      "kept",
    ]);
  });

  test("undoes a killed attempt only once a person has it made again", async () => {
    const project = busyRepository(
      "steps: [{name: edit, bash: 'echo four >> app.txt; test -e ready.log || sleep 600', rollback: true}]",
    );
    const run = project.start(["run", "it.yaml", "--run-id", "r"]);
    await until(() => project.read("app.txt") !== APP);
    run.child.kill("SIGKILL");
    project.write("ready.log", "");
    await until(async () => (await project.catalyst("resume", "r")).code === 3);
    expect(project.read("app.txt")).toBe(`${APP}four\n`);
    expect((await project.catalyst("resume", "r", "--retry", "edit")).code).toBe(0);
    expect(project.read("app.txt")).toBe(`${APP}four\n`);
  });

  test("leaves what a person edited while a checkpoint within it waited", async () => {
    const project = busyRepository("steps: [{try: [bash: echo four >> app.txt, checkpoint: Good?], rollback: true}]");
    await project.run();
    project.write("meanwhile.txt", "mine");
    expect((await project.catalyst("reject", "r")).code).toBe(1);
    expect([project.read("app.txt"), project.read("meanwhile.txt")]).toEqual([APP, "mine"]);
  });

  test.each([
    ["parallel: [{bash: 'true', rollback: true}, bash: 'true']", true],
    ["{for-each: n, in: [1, 2], maxParallel: 2, steps: [{bash: 'true', rollback: true}]}", true],
    ["{for-each: n, in: [1, 2], steps: [{bash: 'true', rollback: true}]}", false],
    ["{for-each: n, in: [1, 2], maxParallel: 2, worktree: true, steps: [{bash: 'true', rollback: true}]}", false],
    ["parallel: [{bash: 'true', rollback: true, worktree: merge}, bash: 'true']", false],
    ["{parallel: [bash: 'true', bash: 'true'], rollback: true}", false],
  ])("in %s is refused for a shared folder: %s", async (step, isRefused) => {
    const { json } = await busyRepository(`steps:\n  - ${step}`).run("--json");
    expect(json.status).toBe(isRefused ? "failed" : "completed");
    if (isRefused) expect(JSON.stringify(json)).toContain("SharedFolder");
  });

  test("is refused in a child that runs beside other work, before its step runs", async () => {
    const child = "name: child\nsteps: [{bash: echo child >> $RAN, rollback: true}]";
    const project = busyRepository("steps: [parallel: [playbook: ./child.yaml, bash: 'true']]", {
      "child.yaml": child,
    });
    expect([(await project.run("--json")).json.error.code, project.log()]).toEqual(["SharedFolder", []]);
  });

  test("follows a cwd into another repository", async () => {
    const project = busyRepository("steps: [{bash: echo wreck > theirs.txt; false, cwd: ../other, rollback: true}]");
    project.sh("git init -q ../other; echo kept > ../other/theirs.txt");
    expect([(await project.run()).code, project.read("../other/theirs.txt")]).toEqual([1, "kept\n"]);
  });
});

test.each([
  "{bash: touch ran, rollback: true}",
  "{bash: touch ran, worktree: merge}",
  "{checkpoint: Go?, pin: true}",
  "{best-of: 2, steps: [bash: touch ran]}",
])("outside a repository, %s is refused before the run", async (step) => {
  const project = tempProject({ "it.yaml": `name: it\nsteps: [bash: touch ran, ${step}]` });
  const { code, stderr } = await project.catalyst("run", "it.yaml");
  expect([code, project.exists("ran")]).toEqual([2, false]);
  expect(stderr).toContain("NotARepository");
});

describe("resume --from --restore", () => {
  const EDITS = `steps:
  - {name: plain, bash: echo plain >> early.txt}
  - {name: edit, bash: echo four >> app.txt, gates: [bash: "true"]}
  - {name: later, bash: echo later >> later.txt}
  - checkpoint: Good?`;

  test("takes back a file that a download saved", async () => {
    const server = createServer((_request, response) => response.end("fetched")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const project = busyRepository(`steps:
  - {name: ask, checkpoint: Fetch?}
  - {http-get: "http://127.0.0.1:${server.address().port}/", saveTo: fetched.txt}
  - checkpoint: Good?`);
    await project.run();
    await project.catalyst("approve", "r");
    expect(project.read("fetched.txt")).toBe("fetched");
    await project.catalyst("resume", "r", "--from", "ask", "--restore");
    expect([project.exists("fetched.txt"), project.usersWorkIsWhole()]).toEqual([false, true]);
  });

  test("applies an edit once, and keeps what the user did afterwards", async () => {
    const project = busyRepository(EDITS);
    await project.run();
    project.write("meanwhile.txt", "mine");
    const { code, stderr } = await project.catalyst("resume", "r", "--from", "edit", "--restore");
    expect([code, stderr]).toEqual([3, expect.stringContaining("Put back app.txt, later.txt")]);
    expect(["early.txt", "app.txt", "later.txt", "meanwhile.txt"].map(project.read)).toEqual([
      "plain\n",
      `${APP}four\n`,
      "later\n",
      "mine",
    ]);
    expect(project.usersWorkIsWhole()).toBe(true);

    await project.catalyst("approve", "r");
    expect(project.read("app.txt")).toBe(`${APP}four\n`);
  });

  test.each([
    [["--from", "later", "--restore"], "NoSnapshot"],
    [["--restore"], "InvalidOption"],
  ])("%j is refused, and changes nothing", async (flags, code) => {
    const project = busyRepository(EDITS);
    await project.run();
    const refused = await project.catalyst("resume", "r", "--json", ...flags);
    expect([refused.code, refused.json.error.code, project.read("later.txt")]).toEqual([2, code, "later\n"]);
  });
});

test("a playbook of plain commands leaves no object and no ref in git", async () => {
  const project = busyRepository("steps: [{bash: echo four >> app.txt, gates: [bash: 'true']}]");
  const stored = () => project.sh("git count-objects; git for-each-ref");
  const before = stored();
  expect([(await project.run()).code, stored()]).toEqual([0, before]);
  expect((await project.catalyst("diff", "r", "--json")).json.error.code).toBe("NoSnapshot");
});
