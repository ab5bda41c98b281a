import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CatalystError } from "@catalyst/definition";
import { expect, test } from "vitest";
import { remoteEffects } from "../../src/internal.js";
import { waitingAt, workbench } from "../workbench.js";

const tracing = (name, trace) => {
  const around = (kind) => async (call, next) => {
    trace.push(`${name} ${kind} ${call.path}`);
    const result = await next(call);
    trace.push(`${name} end`);
    return result;
  };
  return { name, step: around("step"), effect: around("effect") };
};

test("the first is outermost, a step's hook is around its gates, and a skipped step has none", async () => {
  const trace = [];
  const interceptors = [tracing("A", trace), { name: "B", effect: tracing("B", trace).effect }];
  const steps = "[{name: a, work: a, gates: [{name: g, work: g}]}, {work: b, when: false}]";
  await workbench(`steps: ${steps}`, { interceptors }).run();
  expect(trace.join(", ")).toBe(
    "A step a, A effect a, B effect a, B end, A end, " +
      "A step a/gates/g, A effect a/gates/g, B effect a/gates/g, B end, A end, A end, A end",
  );
});

test("it can change the folder of a step and all within, and an effect's config and context", async () => {
  const elsewhere = {
    name: "elsewhere",
    step: (call, next) => next(call.path === "outer" ? { ...call, cwd: join(call.cwd, "copy") } : call),
    effect: (call, next) =>
      next({ ...call, config: `${call.config}!`, context: { ...call.context, env: { ONLY: "this" } } }),
  };
  const bench = workbench("steps: [{name: outer, try: [{name: seen, look: hello}]}, return: '{{seen}}']", {
    interceptors: [elsewhere],
  }).add("look", { execute: async (config, { cwd, env }) => ({ value: { config, cwd, env } }) });
  expect((await bench.run()).outputs).toEqual({ config: "hello!", cwd: join(tmpdir(), "copy"), env: { ONLY: "this" } });
});

test("its note comes back after a pause and a retry, is its own, is masked, and goes with --from", async () => {
  const seen = [];
  const keeper = (name) => ({
    name,
    async step(call, next) {
      if (call.path !== "outer") return next(call);
      seen.push(call.note?.count);
      await sleep(5);
      await call.recordNote({ count: (call.note?.count ?? 0) + 1, token: call.variables.get("TOKEN") });
      return next(call);
    },
  });
  const bench = workbench(
    "secrets: [TOKEN]\nsteps: [{name: outer, try: [{name: ask, checkpoint: x}, work: a]}, checkpoint: y]",
    { interceptors: [keeper("one"), keeper("two")], env: { TOKEN: "s3cr3t-T0ken" } },
  );
  bench.broken.add("a");
  expect(waitingAt(await bench.run())).toEqual(["outer/ask"]);
  expect((await bench.approve()).status).toBe("failed");
  bench.broken.clear();
  await bench.resume();
  expect((await bench.report()).steps[0].notes).toEqual({
    one: { count: 3, token: "***" },
    two: { count: 3, token: "***" },
  });
  await bench.resume({ from: "outer" });
  expect(seen).toEqual([undefined, undefined, 1, 1, 2, 2, undefined, undefined]);
  expect(await bench.journal()).not.toContain("s3cr3t");
});

test("a run does not pause while a hook is at work beside a wait", async () => {
  const slow = {
    name: "slow",
    async step(call, next) {
      await sleep(call.action === "work" ? 30 : 0);
      const outcome = await next(call);
      await sleep(30);
      return outcome;
    },
  };
  const bench = workbench("steps: [parallel: [checkpoint: x, try: [work: a, work: b]]]", { interceptors: [slow] });
  expect([(await bench.run()).status, bench.ran]).toEqual(["paused", ["a", "b"]]);
});

test("what it throws fails the step under its policy, and its check refuses the run", async () => {
  const guard = {
    name: "guard",
    check: ({ source }) => (source.cwd ? [{ code: "NoFolders", message: "Not here.", at: ["cwd"] }] : []),
    async effect() {
      throw new CatalystError("No.", "Denied");
    },
  };
  const bench = workbench("steps: [{work: a, errorPolicy: {Denied: Ignore}}, work: b]", { interceptors: [guard] });
  expect([(await bench.run()).error.code, bench.ran]).toEqual(["Denied", []]);
  bench.edit("work: b", "{work: b, cwd: x}");
  await expect(bench.run()).rejects.toMatchObject({ diagnostics: [{ code: "NoFolders", line: 1 }] });
});

test("one that stands in needs neither the action's code nor what that depends on", async () => {
  const standIn = { name: "stand-in", standsIn: () => ({ recovers: false }), effect: async () => ({ value: "made" }) };
  const bench = workbench("steps: [{name: a, absent: ~, when: true}, return: '{{a}}']", { interceptors: [standIn] });
  bench.add("absent", { dependencies: { env: [{ name: "UNSET" }] }, load: () => Promise.reject(new Error("Loaded.")) });
  expect((await bench.run()).outputs).toEqual({ result: "made" });
});

test("two of one name are refused", () => {
  const bench = workbench("", { interceptors: [{ name: "same" }, { name: "same" }] });
  expect(bench.engine).toThrow("a name of its own");
});

test("on a worker it is around effects and keeps its notes, and one that needs steps is refused", async () => {
  const counting = {
    name: "counting",
    async effect(call, next) {
      await call.recordNote((call.note ?? 0) + 1);
      return next(call);
    },
  };
  const worker = workbench("", { interceptors: [counting] });
  worker.broken.add("a");
  const dispatcher = {
    recovers: () => false,
    dispatch: (request) => worker.engine().performer.perform(JSON.parse(JSON.stringify(request))),
  };
  const walker = workbench("steps: [{work: a, errorPolicy: {retryCount: 2}}]", {
    interceptors: [remoteEffects(dispatcher)],
  });
  await walker.run();
  expect((await walker.report()).steps[0].notes).toEqual({ counting: 3 });
  expect(() => workbench("", { interceptors: [tracing("steps", [])] }).engine().performer).toThrow("only effects");
});
