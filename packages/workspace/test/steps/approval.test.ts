import { until } from "@catalyst/test-support";
import { mcpClient, pageServer } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";
import { busyRepository } from "../repository.js";

const shipping = (keys: string) => `steps:
  - for-each: word
    in: [four]
    env: {FILE: app.txt}
    steps:
      - name: edit
        bash: echo {{word}} >> app.txt; echo {{word}}
        output: text
        gates: [{name: check, bash: 'echo gate >> $RAN; grep -q {{edit}} $FILE && grep -q {{word}} $FILE'}]
  - {name: ask, checkpoint: Ship?, ${keys}}
  - bash: echo shipped >> $RAN`;

describe("recheck", () => {
  test("names a file that was broken during the wait, runs the gate again, and goes on only once that passes", async () => {
    const project = busyRepository(shipping("recheck: true"));
    await project.run();
    const good = project.read("app.txt");
    project.write("app.txt", "broken\n");
    for (const _time of [1, 2]) {
      const { code, stderr, json } = await project.catalyst("approve", "r", "--json");
      expect([code, json.status, json.error.code, json.failures]).toEqual([3, "paused", "GateFailed", []]);
      expect(stderr).toMatch(/since app\.txt changed\. The gate "check" did not pass/);
    }
    expect(project.log()).toEqual(["gate", "gate", "gate"]);

    project.write("app.txt", `${good}harmless\n`);
    expect((await project.catalyst("approve", "r", "--comment", "a | <b>")).code).toBe(0);
    expect(project.log()).toEqual(["gate", "gate", "gate", "gate", "shipped"]);
    const { tree, gates, approvals } = (await project.catalyst("receipt", "r", "--json")).json;
    expect(gates.map(({ passed, final, recheck }) => [passed, final, recheck])).toEqual([
      [true, false, undefined],
      [false, false, "ask"],
      [false, false, "ask"],
      [true, true, "ask"],
    ]);
    expect(approvals).toMatchObject([
      { refused: "GateFailed" },
      { refused: "GateFailed" },
      { refused: null, tree, final: true, shown: gates[0].tree, changed: ["app.txt"] },
    ]);
    expect([gates[0].tree, tree].map((one) => project.sh(`git show ${one}:app.txt`))).toEqual([
      good,
      `${good}harmless\n`,
    ]);
    const { stdout } = await project.catalyst("receipt", "r");
    for (const text of [gates[0].tree.slice(0, 12), tree.slice(0, 12), "a \\| \\<b\\>"]) expect(stdout).toContain(text);
  });

  test("runs nothing again if nothing changed", async () => {
    const project = busyRepository(shipping("recheck: true"));
    await project.run();
    expect([(await project.catalyst("approve", "r")).code, project.log()]).toEqual([0, ["gate", "shipped"]]);
  });

  test("still holds after a rejection, and after a pin has asked afresh", async () => {
    const project = busyRepository(shipping("recheck: true, pin: true"));
    await project.run();
    await project.catalyst("reject", "r");
    project.write("app.txt", "broken\n");
    await project.catalyst("resume", "r");
    project.write("other.txt", "");
    const codes = [];
    for (const _time of [1, 2]) codes.push((await project.catalyst("approve", "r", "--json")).json.error.code);
    expect([codes, project.log()]).toEqual([
      ["WorkspaceChanged", "GateFailed"],
      ["gate", "gate"],
    ]);
  });

  test("runs the gates of a child that has finished as they were, whatever its file says now", async () => {
    const child =
      "name: child\nsteps: [{bash: echo four >> app.txt, rollback: true, gates: [bash: grep -q four app.txt]}]";
    const project = busyRepository("steps: [playbook: ./child.yaml, {checkpoint: Ship?, recheck: true}]", {
      "child.yaml": child,
    });
    await project.run();
    project.write("app.txt", "broken\n");
    project.edit("child.yaml", "grep -q four app.txt", "'true'");
    expect((await project.catalyst("approve", "r", "--json")).json.error.code).toBe("GateFailed");
  });
});

describe("pin", () => {
  test.each([
    ["echo five >> app.txt", "app.txt changed"],
    ["git switch -qc other", "from main to other"],
  ])("refuses an approval after `%s`, and then takes one", async (change, words) => {
    const project = busyRepository(shipping("pin: true"));
    await project.run();
    project.sh(change);
    const { code, json } = await project.catalyst("approve", "r", "--json");
    expect([code, json.status, project.log()]).toEqual([2, "paused", ["gate"]]);
    expect(json.error).toMatchObject({ code: "WorkspaceChanged", message: expect.stringContaining(words) });
    expect((await project.catalyst("resume", "r", "--autonomous")).code).toBe(3);
    expect([(await project.catalyst("approve", "r")).code, project.log()]).toEqual([0, ["gate", "shipped"]]);
  });

  test("holds through MCP and the page, which say why", async () => {
    const project = busyRepository("steps: [{name: ask, checkpoint: Ship?, pin: true}]");
    await project.run();
    const { call } = await mcpClient(project, "--allow-approve");
    project.write("app.txt", "other\n");
    expect(await call("approve", { runId: "r", wait: 50 })).toMatchObject({
      status: "paused",
      error: { code: "WorkspaceChanged" },
    });
    expect((await call("diff", { runId: "r" })).patch).toContain("+other");
    expect((await call("receipt", { runId: "r" })).approvals).toMatchObject([{ refused: "WorkspaceChanged" }]);

    const page = await pageServer(project);
    const look = async () => (await page.get("run", { run: "r" })).run;
    project.write("notes.md", "");
    await page.post("answer", { run: "r", step: "ask", decision: "approve", asked: (await look()).waits[0].asked });
    await until(async () => (await look()).waiting[0]?.refusal.message.includes("notes.md"));
  });

  test("tells the approver of the refusal also where another process holds the run", async () => {
    const project = busyRepository(
      "steps: [parallel: [{name: ask, checkpoint: Ship?, pin: true}, bash: 'until test -e go.log; do sleep 0.1; done']]",
    );
    const run = project.run();
    await until(async () => (await project.catalyst("status", "r", "--json")).json.waiting?.length === 1);
    project.write("app.txt", "other\n");
    expect((await project.catalyst("approve", "r")).code).toBe(2);
    expect((await project.catalyst("approve", "r")).code).toBe(0);
    project.write("go.log", "");
    expect((await run).code).toBe(0);
  });
});

test("any approval names the files that changed during the wait, and records its tree", async () => {
  const project = busyRepository(shipping("label: Ship"));
  await project.run();
  expect((await project.catalyst("diff", "r", "ask")).stdout).toContain("+four");
  project.write("app.txt", "broken\n");
  expect(await project.catalyst("approve", "r")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Changed during the wait: app.txt."),
  });
  const { gates, approvals } = (await project.catalyst("receipt", "r", "--json")).json;
  expect([gates[0].final, approvals[0].final]).toEqual([false, true]);
});

test("checkpoints that open side by side each show the work that came before them", async () => {
  const project = busyRepository(`steps:
  - name: each
    for-each: n
    in: [0, 1, 2, 3, 4, 5]
    maxParallel: 6
    steps: [{bash: "sleep 0.0{{n}}; echo made > made-{{n}}.txt"}, {name: ask, checkpoint: Go?}]`);
  await project.run();
  for (const n of [0, 1, 2, 3, 4, 5])
    expect((await project.catalyst("diff", "r", `each/${n}/ask`)).stdout).toContain(`made-${n}.txt`);
});
