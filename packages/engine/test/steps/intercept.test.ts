import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { waitingAt, workbench } from "../workbench.js";

test("the hooks nest from the playbook to a round, and only around the steps that it applies to", async () => {
  const seen = [];
  const around = (hook) => async (call, next) => {
    seen.push(`${hook} ${call.path}`);
    const outcome = await next(call);
    seen.push(`${hook} end`);
    return outcome;
  };
  const hooks = Object.fromEntries(["playbook", "step", "action", "round"].map((hook) => [hook, around(hook)]));
  const only = { name: "only", appliesTo: ({ source }, all) => source.name === "each" && all.length === 3, ...hooks };
  const bench = workbench("steps: [{name: each, for-each: n, in: [1], steps: [work: a], gates: [work: g]}]", {
    interceptors: [only],
  });
  await bench.run();
  expect(seen.join(", ")).toBe(
    "playbook , step each, action each, round each/0, round end, action end, step end, playbook end",
  );
});

test("a hook that throws fails its own round or playbook, and the other rounds finish", async () => {
  const refusing = (hook, path) => ({
    name: "refusing",
    [hook]: (call, next) => (call.path === path ? Promise.reject(new Error("No.")) : next(call)),
  });
  const main = "steps: [{name: each, for-each: n, in: [a, b], maxParallel: 2, steps: [work: '{{n}}']}]";
  const bench = workbench(main, { interceptors: [refusing("round", "each/0")] });
  expect([(await bench.run()).error, bench.ran]).toMatchObject([{ step: "each/0", message: "No." }, ["b"]]);
  expect(await workbench(main, { interceptors: [refusing("playbook", "")] }).run()).toMatchObject({ status: "failed" });
});

test("a step knows the folder that it shares with work beside it", async () => {
  const shared = {};
  const looking = {
    name: "looking",
    appliesTo: ({ action }) => action === "work",
    step(call, next) {
      shared[call.source.config.id] = call.sharedFolder();
      return next(call);
    },
  };
  await workbench(
    `steps:
  - {name: first, work: alone}
  - {work: after, dependsOn: [first]}
  - parallel: [work: branch, {for-each: n, in: [1], maxParallel: 2, cwd: deep, steps: [work: only-item]}]
  - {for-each: n, in: [1, 2], maxParallel: 2, cwd: deep, steps: [work: item]}`,
    { interceptors: [looking] },
  ).run();
  expect(shared).toEqual({
    alone: undefined,
    after: undefined,
    branch: tmpdir(),
    "only-item": tmpdir(),
    item: `${tmpdir()}/deep`,
  });
});

test("startOver has a flow's finished steps run again, and their notes go with them", async () => {
  const notes = [];
  const again = {
    name: "again",
    async step(call, next) {
      if (call.path === "block" && call.attempt > 0) call.startOver();
      if (call.path === "block") notes.push([call.stage, ...call.notes().map(({ path }) => path)]);
      else await call.recordNote(true);
      return next(call);
    },
  };
  const bench = workbench(
    "steps: [{name: first, work: z}, {name: block, try: [{name: a, work: a}, {name: b, work: b}]}]",
    { interceptors: [again] },
  );
  bench.broken.add("b");
  await bench.run();
  bench.broken.clear();
  await bench.resume();
  expect([bench.ran, notes]).toEqual([
    ["z", "a", "b", "a", "b"],
    [
      ["new", "first"],
      ["resumed", "first"],
    ],
  ]);
});

test("packed gates run again under a later step with what they read, and its answer can be refused", async () => {
  const judging = {
    name: "judging",
    keys: ["recheck"],
    async step(call, next) {
      for (let time = call.note?.times ?? 0; ; time++) {
        const outcome = await next(call);
        if (call.source.gates) await call.recordNote({ gates: call.packGates() });
        if (!call.source.recheck) return outcome;
        const { gates } = call.notes().find(({ note }) => note.gates).note;
        if ((await call.runGates(String(time), gates)).status === "completed") return outcome;
        call.askAgain({ code: "Again", message: "It broke.", guidance: "" });
        await call.recordNote({ times: time + 1 });
      }
    },
  };
  const files = {
    main: "steps: [playbook: child, {name: ask, checkpoint: Go?, recheck: true}, work: shipped]",
    child:
      "steps: [{for-each: n, in: [x], env: {A: b, C: null}, steps: [{name: made, work: m, gates: [work: 'gate-{{n}}-{{made}}']}]}]",
  };
  const bench = workbench(files, { interceptors: [judging] });
  await bench.run();
  bench.broken.add("gate-x-m");
  const refused = await bench.approve();
  expect([waitingAt(refused), refused.error.code, refused.failures]).toEqual([["ask"], "Again", []]);
  bench.broken.clear();
  expect((await bench.approve()).status).toBe("completed");
  expect(bench.ran).toEqual(["m", "gate-x-m", "gate-x-m", "gate-x-m", "shipped"]);
  const { answers } = (await bench.report()).steps.find(({ path }) => path === "ask");
  expect(answers.map(({ refusal }) => refusal?.code)).toEqual(["Again", undefined]);
});

test.each(["{log-info: a, rollback: true}", "{log-info: a, worktree: merge}", "{checkpoint: Go?, pin: true}"])(
  "an engine with no interceptor for it refuses %s",
  async (step) => {
    const found = await workbench(`steps: [${step}]`).engine().validate("main");
    expect(found).toMatchObject([{ code: "NotSupportedHere", severity: "error" }]);
  },
);

test("a hook that fails just before the run gets its signal leaves the step interrupted, and not failed", async () => {
  const signals = [new AbortController()];
  const dying = {
    name: "dying",
    async step(call, next) {
      const controller = signals.pop();
      if (!controller) return next(call);
      setTimeout(() => controller.abort(), 20);
      throw new Error("Its helper was killed.");
    },
  };
  const bench = workbench("steps: [work: a]", { interceptors: [dying] });
  expect(await bench.run({}, { signal: signals[0].signal })).toMatchObject({ status: "interrupted", failures: [] });
  expect([(await bench.resume()).status, bench.ran]).toEqual(["completed", ["a"]]);
});
