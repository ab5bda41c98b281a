import { readdirSync, rmSync } from "node:fs";
import { guidedProject, RUN, TWO_STEPS } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("a step is done only when its gates pass, whoever says so and however", async () => {
  const project = guidedProject(TWO_STEPS);
  expect((await project.guide("--next")).json).toMatchObject({
    runId: "r",
    step: "draft",
    prompt: expect.stringContaining("Write the draft"),
  });
  const stillRunning = { steps: { draft: "running", final: "pending" } };
  expect(await project.guide("--complete", "draft")).toMatchObject({
    code: 3,
    json: stillRunning,
    stderr: expect.stringContaining("draft.md"),
  });

  project.editState({ draft: "completed", final: "skipped" });
  expect(await project.guide("--next")).toMatchObject({
    json: { ...stillRunning, step: null },
    stderr: expect.stringContaining("gates do not pass"),
  });
  expect(project.state().steps.draft.status).toBe("running");
  expect((await project.catalyst("approve", "r", "draft")).code).toBe(3);
  expect(await project.guide("--skip", "draft")).toMatchObject({ code: 2, json: stillRunning });

  project.make("draft.md");
  project.editState({ draft: "completed" });
  expect((await project.guide("--next")).json).toMatchObject({ step: "final", steps: { draft: "completed" } });
  project.make("final.md");
  await project.catalyst("approve", "r", "final");
  expect((await project.guide()).json.status).toBe("completed");
  expect(project.events().map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      "playbook_loaded",
      "step_started",
      "validation_fail",
      "validation_pass",
      "playbook_completed",
    ]),
  );
});

test("each kind of mistake has its exit code, and a dry run leaves nothing behind", async () => {
  const project = guidedProject(TWO_STEPS, {
    "bad.yml": "steps:\n  - id: a\n    depends_on: [b]\n",
    "none.md": "# Nothing\n",
  });
  expect((await project.guide("--dry-run")).code).toBe(0);
  expect([".claude/runs", ".xe"].filter(project.exists)).toEqual([]);
  expect(await project.catalyst("guide", "bad.yml")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bad.yml:3:18"),
  });
  expect((await project.catalyst("guide", "none.md", "--next")).code).toBe(1);
  await project.guide("--step", "final");
  project.make("final.md");
  const usages = [
    ["--complete", "final"],
    ["--complete", "draft"],
    ["--step", "nope"],
    ["--next", "--ready"],
    ["--vars", "x"],
  ];
  for (const flags of usages) expect((await project.guide(...flags)).code, flags.join(" ")).toBe(2);
});

test("a damaged or deleted state file is rebuilt, and a reset keeps a backup", async () => {
  const project = guidedProject(TWO_STEPS);
  await project.guide("--next", "--vars", "a=1", "b=1.30", "--vars", 'c=["x"]');
  project.make("draft.md");
  await project.guide("--complete", "draft");
  const before = project.state();
  expect(before.variables).toEqual({ a: 1, b: "1.30", c: ["x"] });
  project.make("playbook_state.json", '{"steps": {"dra');
  await project.guide();
  expect(project.state()).toEqual(before);
  rmSync(project.path(`${RUN}/playbook_state.json`));
  await project.catalyst("guide", "p.yml");
  expect(project.state()).toEqual(before);

  expect((await project.guide("--reset")).json).toMatchObject({ runId: "r", steps: { draft: "pending" } });
  const backup = readdirSync(project.path(RUN)).find((name) => name.startsWith("playbook_state.backup."));
  expect(JSON.parse(project.read(`${RUN}/${backup}`))).toEqual(before);
});

test("an unknown condition is the agent's to settle, and a manual gate needs evidence", async () => {
  const steps = [
    { id: "設計", condition: "needs_design" },
    { id: "check", validation: [{ manual: "Looks right" }] },
  ];
  const project = guidedProject({ steps });
  expect((await project.guide("--next")).json.prompt).toMatch(/needs_design\n.*--skip 設計/);
  expect((await project.guide("--skip", "設計", "--note", "a | b")).json.ready).toEqual(["check"]);
  expect(project.read(`${RUN}/decisions/設計.md`)).toContain("| skipped | a \\| b |");
  await project.guide("--next");
  expect((await project.guide("--complete", "check")).code).toBe(3);
  expect(project.read(`${RUN}/decisions/check.md`)).toContain("要確認");
  expect((await project.guide("--complete", "check", "--evidence", "Saw it")).json.status).toBe("completed");
});

test("a failed step holds its dependents until it is taken again, and so may a finished one be", async () => {
  const project = guidedProject(TWO_STEPS, { [`${RUN}/draft.md`]: "x", [`${RUN}/final.md`]: "x" });
  await project.guide("--next");
  expect((await project.guide("--fail", "draft", "--note", "No source")).json).toMatchObject({
    status: "failed",
    ready: [],
  });
  expect(project.state().errors).toMatchObject([{ step_id: "draft", message: "No source" }]);
  for (const flags of [["--step", "draft"], ["--complete", "draft"], ["--next"], ["--complete", "final"]])
    await project.guide(...flags);
  expect((await project.guide("--step", "draft")).json).toMatchObject({
    status: "running",
    steps: { draft: "running", final: "completed" },
  });
  rmSync(project.path(`${RUN}/draft.md`));
  expect((await project.guide("--complete", "draft")).code).toBe(3);
  project.make("draft.md");
  expect((await project.guide("--complete", "draft")).json.status).toBe("completed");
});

test("an edit to the playbook is taken, unless it removes a gate", async () => {
  const project = guidedProject(TWO_STEPS);
  const [draft, final] = TWO_STEPS.steps;
  const save = (steps: object[]) => project.write(".claude/playbooks/p.yml", JSON.stringify({ name: "notes", steps }));
  await project.guide("--next");
  save([draft, { id: "extra", goal: "Use {{braces}} and ${{ this }}" }, final]);
  expect((await project.guide()).json.steps).toEqual({ draft: "running", extra: "pending", final: "pending" });
  save([{ id: "draft" }, final]);
  expect(await project.guide("--complete", "draft")).toMatchObject({
    code: 2,
    json: { error: { code: "PlaybookEdited" } },
  });
  expect((await project.guide("--complete", "draft", "--keep")).json.ready).toEqual(["final"]);
});

test("without --run-dir, the session's folder is used, or else the newest unfinished run", async () => {
  const project = guidedProject(TWO_STEPS);
  const dirOf = async (env = {}) =>
    (await project.start(["guide", "p.yml", "--next", "--json"], { env }).ended).json.runDir;
  const first = await dirOf();
  expect(first).toMatch(/^.claude\/runs\/manual-\d/);
  expect([await dirOf(), await dirOf({ CLAUDE_SESSION_ID: "s-1" })]).toEqual([first, ".claude/runs/s-1"]);
});

test("a task in an ordinary playbook waits until its gates pass", async () => {
  const steps = [
    { name: "t", task: "Write it", actions: ["Think"], gates: [{ "file-exists": "it.txt" }] },
    { return: { note: "{{t.note}}" } },
  ];
  const project = guidedProject("", { "o.yaml": JSON.stringify({ name: "o", steps }) });
  expect(
    (await project.catalyst("run", "o.yaml", "--run-id", "o", "--autonomous", "--json")).json.waiting,
  ).toMatchObject([{ kind: "task", message: "Write it\n- Think" }]);
  expect((await project.catalyst("approve", "o", "--json")).json.waiting[0].message).toContain("it.txt");
  project.write("it.txt", "");
  expect((await project.catalyst("approve", "o", "--comment", "done", "--json")).json.outputs).toEqual({
    note: "done",
  });
});
