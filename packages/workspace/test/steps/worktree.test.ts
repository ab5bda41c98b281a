import { rmSync } from "node:fs";
import { pageServer } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";
import { busyRepository } from "../repository.js";

const APP = "one\ntwo\nthree\n";

describe("worktree: true", () => {
  test("works on the files as they are, and only values come back", async () => {
    const project = busyRepository(
      "steps: [{name: seen, bash: cat mine.txt notes.txt; touch built.log, output: lines, worktree: true}, return: '{{seen}}']",
    );
    expect((await project.run("--json")).json.outputs.result).toEqual(["staged", "edited", "new"]);
    expect([project.exists("built.log"), project.worktrees(), project.usersWorkIsWhole()]).toEqual([false, [], true]);
  });

  test.each([
    ["echo four >> app.txt", "uncommitted changes"],
    ["echo four >> app.txt; git commit -qm Four app.txt", "commits that are on no branch"],
    ["git switch -qc four; echo four >> app.txt; git commit -qm Four app.txt", undefined],
  ])("after `%s` it is kept for: %s", async (script, reason) => {
    const project = busyRepository(`steps: [{name: work, bash: "${script}", worktree: true}]`);
    const { stderr } = await project.run();
    await project.catalyst("prune");
    expect([project.read("app.txt"), project.worktrees().length]).toEqual([APP, reason ? 1 : 0]);
    if (reason) expect(stderr).toContain(reason);
    project.write("../patch", (await project.catalyst("diff", "r", "work")).stdout);
    project.sh("git apply ../patch");
    expect(project.read("app.txt")).toBe(`${APP}four\n`);
  });

  test("a review shows its own changes, and its worktree is made again if that is gone", async () => {
    const project = busyRepository(`steps:
  - name: each
    for-each: n
    in: [a, b]
    maxParallel: 2
    worktree: true
    steps: [git-branch: "item-{{n}}", bash: "echo {{n}} > {{n}}.md", {name: ask, checkpoint: Good?}, {git-commit: Add, paths: ["{{n}}.md"]}]`);
    await project.run();
    expect((await project.catalyst("diff", "r", "each/1/ask", "--json")).json.files).toMatchObject([{ path: "b.md" }]);
    const review = await (await pageServer(project)).get("review", { run: "r", step: "each/0/ask" });
    expect([review.diff.match(/^\+\+\+ .*/gm), review.documents.map(({ text }) => text)]).toEqual([
      ["+++ b/a.md"],
      ["a\n"],
    ]);

    rmSync(project.path(".xe/worktrees"), { recursive: true });
    await project.catalyst("approve", "r", "each/0/ask");
    expect((await project.catalyst("approve", "r", "each/1/ask")).code).toBe(0);
    expect(project.sh("git show item-a:a.md item-b:b.md")).toBe("a\nb\n");
    expect([project.worktrees(), project.usersWorkIsWhole()]).toEqual([[], true]);
  });

  test("a step that failed goes on in its worktree", async () => {
    const project = busyRepository(
      "steps: [{name: work, worktree: merge, try: [bash: echo four >> app.txt, bash: test -e $RAN]}]",
    );
    expect((await project.run()).code).toBe(1);
    project.write("../ran", "");
    expect([(await project.catalyst("resume", "r")).code, project.read("app.txt")]).toEqual([0, `${APP}four\n`]);
  });
});

describe("worktree: merge", () => {
  const each = (script: string, more = "maxParallel: 3") =>
    `steps:\n  - {name: each, for-each: n, in: [1, 2, 3], ${more}, worktree: merge, steps: [bash: "echo {{n}} >> $RAN; ${script}"], gates: [bash: cat app.txt > ../gate]}`;

  test("applies the items' changes before the loop's gates run", async () => {
    const project = busyRepository(each("sed -i {{n}}s/.*/{{n}}/ app.txt"), { "app.txt": "a\nb\nc\n" });
    project.edit("it.yaml", "in: [1, 2, 3]", "in: [1, 3]");
    expect((await project.run()).code).toBe(0);
    expect([project.read("app.txt"), project.read("../gate"), project.worktrees()]).toEqual([
      "1\nb\n3\n",
      "1\nb\n3\n",
      [],
    ]);
    expect(project.usersWorkIsWhole()).toBe(true);
  });

  test("items that run in turn build on one another", async () => {
    const project = busyRepository(each("echo {{n}} >> app.txt", "label: Item"));
    expect([(await project.run()).code, project.read("app.txt")]).toEqual([0, `${APP}1\n2\n3\n`]);
  });

  test("a clash leaves the files as they were, and a resume runs no item again", async () => {
    const project = busyRepository(each("echo {{n}} > app.txt; touch {{n}}.txt"));
    const { error } = (await project.run("--json")).json;
    expect(error).toMatchObject({ code: "MergeConflict", message: expect.stringMatching(/"each\/1".*app\.txt/) });
    expect([project.read("app.txt"), project.exists("1.txt")]).toEqual([APP, false]);
    expect((await project.catalyst("resume", "r", "--json")).json.error.code).toBe("MergeConflict");
    expect(project.log()).toHaveLength(3);
    expect((await project.catalyst("diff", "r", "each/1")).stdout).toContain("+2");
  });

  test("an edit that the user makes meanwhile is kept, and one that clashes can be mended without repeating the step", async () => {
    const project = busyRepository(
      "steps: [{bash: 'echo work >> $RAN; sed -i s/one/1/ app.txt', worktree: merge, gates: [checkpoint: Good?]}]",
    );
    await project.run();
    project.write("app.txt", "uno\ntwo\nthree\n");
    expect((await project.catalyst("approve", "r", "--json")).json.error.code).toBe("MergeConflict");
    project.write("app.txt", "one\ntwo\ntres\n");
    expect((await project.catalyst("resume", "r")).code).toBe(0);
    expect([project.read("app.txt"), project.log(), project.worktrees()]).toEqual(["1\ntwo\ntres\n", ["work"], []]);
  });

  test("the items that completed are applied once, though another failed", async () => {
    const project = busyRepository(each("echo {{n}} >> {{n}}.txt; test {{n}} != 2 -o -e $RAN.ready"));
    expect((await project.run()).code).toBe(1);
    expect(["1.txt", "2.txt", "3.txt"].map(project.exists)).toEqual([true, false, true]);
    project.write("1.txt", "the user's\n");
    project.write("../ran.ready", "");
    expect((await project.catalyst("resume", "r")).code).toBe(0);
    expect(["1.txt", "3.txt"].map(project.read)).toEqual(["the user's\n", "3\n"]);
    expect(project.exists("2.txt")).toBe(true);
  });
});

describe("best-of", () => {
  const race = (score: string, rest = "") => `steps:
  - name: race
    best-of: [{name: long, lines: 5}, {name: wrong, lines: 1}, {name: short, lines: 2}]
    ${score}
    steps:
      - name: made
        bash: echo {{candidate.name}} >> $RAN; yes {{candidate.name}} | head -n {{candidate.lines}} >> app.txt; echo {{candidate.lines}}
        output: json
        gates: [bash: "! grep -q wrong app.txt"]
${rest}  - return: "{{race}}"`;

  test("applies the smaller of the two that pass their gate, once, and the others can still be seen", async () => {
    const project = busyRepository(race("score: -$changes.lines", "  - checkpoint: Good?\n"));
    expect((await project.run("--json")).json).toMatchObject({ status: "paused", failures: [] });
    await project.catalyst("resume", "r");
    const { winner, candidates } = (await project.catalyst("approve", "r", "--json")).json.outputs;
    expect(winner).toMatchObject({
      candidate: { name: "short" },
      index: 2,
      score: -2,
      value: 2,
      changes: { files: ["app.txt"] },
    });
    expect(candidates.map(({ status, score }) => [status, score])).toEqual([
      ["completed", -5],
      ["failed", null],
      ["completed", -2],
    ]);
    expect([project.read("app.txt"), project.log().length, project.worktrees()]).toEqual([
      `${APP}short\nshort\n`,
      3,
      [],
    ]);
    expect(project.usersWorkIsWhole()).toBe(true);
    const { gates } = (await project.catalyst("receipt", "r", "--json")).json;
    expect(gates.filter(({ final }) => final)).toMatchObject([{ items: ["short"], passed: true }]);
    expect((await project.catalyst("diff", "r", "race/1")).stdout).toContain("+wrong");
    expect((await project.catalyst("diff", "r", "race/0", "--stat")).stdout).toMatch(/app\.txt +\| +5/);
    expect((await project.catalyst("diff", "r", "--json")).json.files).toMatchObject([
      { path: "app.txt", additions: 2 },
    ]);
  });

  test.each([
    ["score: made - $cost.usd", "long"],
    ["label: Try", "long"],
    ["score: candidate.name == 'short'", "short"],
  ])("with `%s` the winner is %s", async (score, name) => {
    expect((await busyRepository(race(score)).run("--json")).json.outputs.winner.candidate.name).toBe(name);
  });

  test("fails where no candidate completes, changes nothing, and a resume tries each again", async () => {
    const project = busyRepository(
      "steps: [{best-of: 2, steps: [bash: 'echo {{candidate}} > app.txt; test -e $RAN']}]",
    );
    expect([(await project.run()).code, project.read("app.txt")]).toEqual([1, APP]);
    project.write("../ran", "");
    expect([(await project.catalyst("resume", "r")).code, project.read("app.txt")]).toEqual([0, "1\n"]);
  });

  test("its mistakes are found before the run, and what-if makes no worktree", async () => {
    const project = busyRepository("steps: [{best-of: 0, score: $chnages.lines, steps: [bash: touch x]}]");
    const { diagnostics } = (await project.catalyst("validate", "it.yaml", "--json")).json;
    expect(diagnostics.map(({ code }) => code)).toEqual(["InvalidConfig", "UnknownVariable"]);
    project.write("it.yaml", `name: it\n${race("score: -$changes.lines")}`);
    expect([(await project.catalyst("run", "it.yaml", "--what-if")).code, project.exists(".xe/worktrees")]).toEqual([
      0,
      false,
    ]);
  });
});
