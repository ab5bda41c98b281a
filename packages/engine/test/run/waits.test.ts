import { describe, expect, test } from "vitest";
import { waitingAt, workbench } from "../workbench.js";

const asking = (config) => workbench(`steps: [{name: ask, checkpoint: Go?, ${config}}, return: "{{ask}}"]`);
const OPTIONS = "options: [key: a, key: b]";

describe("checkpoints", () => {
  test.each([
    ["header: x", {}, { selected: "continue", hasTextInput: false }],
    [`${OPTIONS}, default: b`, { comment: "fine" }, { selected: "b", hasTextInput: true, textInput: "fine" }],
    [OPTIONS, { choices: ["A"] }, { selected: "a" }],
    [`${OPTIONS}, multiSelect: true`, { choices: ["b", "a"] }, { selected: ["b", "a"] }],
  ])("{%s} approved with %j gives %j", async (config, answer, value) => {
    const bench = asking(config);
    expect((await bench.run()).waiting).toMatchObject([{ step: "ask", kind: "approval", message: "Go?" }]);
    expect((await bench.approve("ask", { ...answer, by: "reviewer" })).outputs).toMatchObject(value);
    expect((await bench.report()).steps[0].answers).toMatchObject([{ by: "reviewer", at: expect.any(Number) }]);
  });

  test.each([[[]], [["c"]], [["a", "b"]]])("the choices %j are refused, and change nothing", async (choices) => {
    const bench = asking(OPTIONS);
    await bench.run();
    const before = await bench.journal();
    await expect(bench.approve("ask", { choices })).rejects.toMatchObject({ code: "InvalidChoice" });
    expect(await bench.journal()).toBe(before);
  });

  test.each([
    ["header: x", "completed"],
    [`${OPTIONS}, default: a`, "completed"],
    [OPTIONS, "paused"],
    [`${OPTIONS}, default: a, required: true`, "paused"],
  ])("{%s} leaves an autonomous run %s", async (config, status) => {
    expect((await asking(config).run({}, { executionMode: "autonomous" })).status).toBe(status);
  });

  test.each([
    [`${OPTIONS}, default: b`, "resume", { outputs: { selected: "b" } }],
    [OPTIONS, "resume", { error: { code: "CheckpointTimeout" } }],
    ["header: x", "approve", { error: { code: "CheckpointTimeout" } }],
    [`${OPTIONS}, default: b, required: true`, "resume", { error: { code: "CheckpointTimeout" } }],
    [`${OPTIONS}, default: b`, "reject", { error: { code: "CheckpointRejected" } }],
  ])("the expired timeout of {%s} counts at the next %s", async (config, command, expected) => {
    const bench = asking(`timeout: 10s, ${config}`);
    await bench.run();
    expect((await bench.resume()).status).toBe("paused");
    bench.clock.ahead = 10_000;
    expect(await bench[command]()).toMatchObject(expected);
  });

  test("a rejected checkpoint asks again on resume, which never counts as approval", async () => {
    const bench = workbench("steps: [work: draft, checkpoint: Good?, work: ship]");
    await bench.run();
    expect((await bench.reject(undefined, "too long")).error).toMatchObject({
      code: "CheckpointRejected",
      message: expect.stringContaining("too long"),
    });
    await expect(bench.approve()).rejects.toMatchObject({ code: "NotWaiting" });
    expect((await bench.resume()).status).toBe("paused");
    expect((await bench.resume()).status).toBe("paused");
    expect(bench.ran).toEqual(["draft"]);
  });

  test("loop and try redo rejected work with the comment", async () => {
    const bench = workbench(`
steps:
  - {var: note, value: none}
  - max: 3
    until: round.outcome == 'success'
    loop:
      - name: round
        try: [work: "draft after {{note}}", checkpoint: Good?]
        catch: [{code: CheckpointRejected, steps: [{var: note, value: "{{$error.metadata.comment}}"}]}]`);
    await bench.run();
    await bench.reject(undefined, "shorter");
    expect((await bench.approve()).status).toBe("completed");
    expect(bench.ran).toEqual(["draft after none", "draft after shorter"]);
  });

  test("a child with two checkpoints in a loop asks each once for each item", async () => {
    const bench = workbench({
      main: "steps: [{name: each, for-each: n, in: [1, 2], steps: [{name: c, playbook: child, inputs: {n: '{{n}}'}}]}]",
      child:
        "inputs: [number: n]\nsteps: [work: 'a{{n}}', {name: one, checkpoint: x}, work: 'b{{n}}', {name: two, checkpoint: x}]",
    });
    const asked = [];
    for (let result = await bench.run(); result.status === "paused"; result = await bench.approve())
      asked.push(...waitingAt(result));
    expect(asked).toEqual(["each/0/c/one", "each/0/c/two", "each/1/c/one", "each/1/c/two"]);
    expect(bench.ran).toEqual(["a1", "b1", "a2", "b2"]);
  });

  test("three branches wait at once, and each is answered alone, in any order", async () => {
    const branch = (id) => `{name: ${id}, playbook: child, inputs: {id: ${id}}}`;
    const bench = workbench({
      main: `steps: [{name: p, parallel: [${["a", "b", "c"].map(branch)}]}]`,
      child: "inputs: [string: id]\nsteps: [{name: ask, checkpoint: x}, work: '{{id}}']",
    });
    expect(waitingAt(await bench.run()).sort()).toEqual(["p/a/ask", "p/b/ask", "p/c/ask"]);
    for (const step of [undefined, "ask"])
      await expect(bench.approve(step)).rejects.toMatchObject({ code: "AmbiguousStep" });
    await expect(bench.approve("p/d/ask")).rejects.toMatchObject({ code: "StepNotFound" });
    expect(waitingAt(await bench.approve("p/c/ask")).sort()).toEqual(["p/a/ask", "p/b/ask"]);
    await bench.approve("a/ask");
    expect((await bench.approve()).status).toBe("completed");
    expect(bench.ran).toEqual(["c", "a", "b"]);
  });

  test("an approval is picked up while another branch still runs, and so is a cancel", async () => {
    const bench = workbench(
      "steps: [parallel: [work: slow, try: [checkpoint: x, work: approved]]]\nfinally: [work: tidy]",
    );
    bench.stuck.add("slow");
    const running = bench.run();
    await bench.reached("slow");
    await expect(bench.resume()).rejects.toMatchObject({ code: "RunLocked" });
    expect((await bench.approve()).status).toBe("running");
    await bench.reached("approved");
    expect((await bench.cancel()).status).toBe("cancelled");
    expect((await running).status).toBe("cancelled");
    expect(bench.ran).toEqual(["slow", "approved", "tidy"]);
  });

  test("a person at the terminal is asked one wait at a time, and may leave one for later", async () => {
    const bench = workbench("steps: [parallel: [checkpoint: one, checkpoint: two]]");
    const asked = [];
    const ask = async ({ message }) => (asked.push(message) === 1 ? { decision: "approve" } : undefined);
    expect((await bench.run({}, { ask })).waiting).toMatchObject([{ message: "two" }]);
    expect(asked).toEqual(["one", "two"]);
  });

  test("a timeout withdraws the question", async () => {
    const ask = (_wait, signal) => new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
    expect((await asking(`${OPTIONS}, default: b, timeout: 20`).run({}, { ask })).outputs.selected).toBe("b");
  });
});

describe("time", () => {
  test("a short wait sleeps, and a long one pauses until it is due", async () => {
    const bench = workbench("steps: [wait: 5ms, work: a, wait: 90s, work: b, wait: {until: 2001-01-01}]");
    const { waiting } = await bench.run();
    expect(waiting).toMatchObject([{ kind: "timer" }]);
    bench.clock.ahead = 60_000;
    expect((await bench.resume()).waiting).toEqual(waiting);
    bench.clock.ahead = 90_000;
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b"]);
  });

  test("follow stays through a long wait", async () => {
    const bench = workbench("steps: [wait: 1h]");
    await bench.run();
    bench.clock.ahead = Date.parse((await bench.report()).waiting[0].until) - Date.now() - 200;
    expect((await bench.resume({ follow: true })).status).toBe("completed");
  });

  test("an effect that answers 'not yet' is asked again on each resume, and one that asks gets its answer", async () => {
    let looks = 0;
    const bench = workbench("steps: [merged: ~, {name: reply, question: ~}, return: '{{reply}}']")
      .add("merged", {
        execute: async () => (++looks < 3 ? { wait: { kind: "merge", message: "open", poll: true } } : {}),
      })
      .add("question", {
        execute: async (_, { answer }) =>
          answer ? { value: answer.comment } : { wait: { kind: "question", message: "Which?" } },
      });
    await bench.run();
    expect((await bench.resume()).waiting).toMatchObject([{ kind: "merge" }]);
    expect((await bench.resume()).waiting).toMatchObject([{ kind: "question" }]);
    expect((await bench.resume()).waiting).toMatchObject([{ kind: "question" }]);
    expect((await bench.approve(undefined, { comment: "that" })).outputs).toEqual({ result: "that" });
    expect(looks).toBe(3);
  });
});

describe("cancel and locks", () => {
  test("cancel runs every finally from the inside out, and is final", async () => {
    const bench = workbench({
      main: "steps: [{try: [playbook: child], catch: [{code: default, steps: [work: never]}], finally: [work: middle]}, work: never]\nfinally: [wait: 1ms, work: outer, checkpoint: nobody]",
      child: "steps: [checkpoint: x]\nfinally: [work: inner]",
    });
    await bench.run();
    expect(await bench.cancel()).toMatchObject({ status: "cancelled", waiting: [] });
    expect(bench.ran).toEqual(["inner", "middle", "outer"]);
    for (const again of [bench.resume, bench.approve, bench.cancel])
      await expect(again()).rejects.toMatchObject({ code: "RunEnded" });
  });

  test("a paused run keeps its lock, a failed one takes it again, and cancel frees it", async () => {
    const bench = workbench(
      "inputs: [{string: env, default: prod}]\nlocks: ['deploy-{{env}}']\nsteps: [work: a, checkpoint: x]",
    );
    bench.broken.add("a");
    const failed = await bench.run();
    bench.broken.clear();
    const holder = await bench.run();
    await expect(bench.run()).rejects.toMatchObject({
      code: "ResourceLocked",
      message: expect.stringContaining(holder.runId),
    });
    await expect(bench.engine().resume(failed.runId)).rejects.toMatchObject({ code: "ResourceLocked" });
    expect((await bench.engine().run("main", { env: "test" })).status).toBe("paused");
    const patient = bench.engine().resume(failed.runId, { waitForLock: true });
    await bench.cancel();
    expect((await patient).status).toBe("paused");
    expect(await bench.engine().runs()).toHaveLength(3);
  });

  test("a child holds its lock for as long as it runs", async () => {
    const bench = workbench({
      main: "steps: [playbook: child, checkpoint: after]",
      child: "locks: [db]\nsteps: [checkpoint: inside]",
    });
    await bench.run();
    await expect(bench.engine().run("child")).rejects.toMatchObject({ code: "ResourceLocked" });
    await bench.approve();
    expect((await bench.engine().run("child")).status).toBe("paused");
  });
});
