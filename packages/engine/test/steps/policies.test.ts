import { CatalystError } from "@catalyst/definition";
import { describe, expect, test } from "vitest";
import { delayBefore } from "../../src/plan/policy.js";
import { waitingAt, workbench } from "../workbench.js";

const failing = (source, ...ids) => {
  const bench = workbench(source);
  for (const id of ids) bench.broken.add(id);
  return bench;
};

describe("error policies", () => {
  test.each([
    ["Continue", 1, 1],
    ["cOnTiNuE", 1, 1],
    ["silentlycontinue", 0, 1],
    ["IGNORE", 0, 0],
    ["{Broken: {action: continue}, default: Stop}", 1, 1],
  ])("a step marked %s fails, and the run goes on", async (policy, shown, recorded) => {
    const bench = failing(
      `steps: [{name: a, work: a, errorPolicy: ${policy}}, return: ["{{a}}", "\${{ logs().length }}"]]`,
      "a",
    );
    expect((await bench.run()).outputs.result).toEqual(["a", recorded]);
    expect(bench.events.filter(({ type }) => type === "warning")).toHaveLength(shown);
  });

  test("retries are counted by error code, and a resume gives fresh ones", async () => {
    const bench = failing(
      "steps: [{work: a, errorPolicy: {Broken: {retryCount: 2, delay: 1}, default: Continue}}]",
      "a",
    );
    expect((await bench.run()).status).toBe("failed");
    expect(bench.ran).toHaveLength(3);
    await bench.resume();
    expect(bench.ran).toHaveLength(6);
  });

  test("a long delay pauses the run, and the count of retries survives", async () => {
    const bench = failing("steps: [{work: a, errorPolicy: {retryCount: 1, delay: 1h}}]", "a");
    expect((await bench.run()).waiting).toMatchObject([{ kind: "timer" }]);
    expect((await bench.resume()).status).toBe("paused");
    bench.clock.ahead = 3_600_000;
    expect((await bench.resume()).status).toBe("failed");
    expect(bench.ran).toEqual(["a", "a"]);
  });

  test("delays grow, are capped, and lose a random share", () => {
    const rule = { delay: "1s", backoff: 3, maxDelay: "5s", jitter: 0.5 };
    expect([0, 1, 2].map((retry) => delayBefore(retry, rule, 0))).toEqual([1000, 3000, 5000]);
    expect(delayBefore(1, rule, 0.5)).toBe(2250);
  });

  test("a flow's retry runs its steps afresh", async () => {
    const bench = failing("steps: [{try: [work: a, work: b], errorPolicy: {retryCount: 1}}]", "b");
    await bench.run();
    expect(bench.ran).toEqual(["a", "b", "a", "b"]);
  });

  test("Break leaves the innermost loop, and outside one it stops", async () => {
    const bench = failing(
      `steps: [{for-each: n, in: [a, b, c], steps: [{try: [{work: "{{n}}", errorPolicy: Break}], catch: [{code: default, steps: [work: never]}]}]}, work: after]`,
      "b",
    );
    expect((await bench.run()).status).toBe("completed");
    expect(bench.ran).toEqual(["a", "b", "after"]);
    expect((await failing("steps: [{work: a, errorPolicy: Break}]", "a").run()).status).toBe("failed");
  });

  test.each(["{work: b, errorPolicy: Suspend}", "{if: true, then: [work: c, work: b], errorPolicy: Suspend}"])(
    "Suspend pauses, and resume tries only the failed step of %s",
    async (step) => {
      const bench = failing(`steps: [work: a, ${step}]\nfinally: [work: tidy]`, "b");
      expect((await bench.run()).waiting).toMatchObject([{ kind: "suspended", message: "Broken: b broke" }]);
      await expect(bench.approve()).rejects.toMatchObject({ code: "NotWaiting" });
      expect((await bench.resume()).status).toBe("paused");
      bench.broken.clear();
      expect((await bench.resume()).status).toBe("completed");
      expect(bench.ran.filter((id) => id !== "c")).toEqual(["a", "b", "b", "b", "tidy"]);
      expect(bench.ran.filter((id) => id === "c").length).toBeLessThanOrEqual(1);
    },
  );

  test.each([
    ["continue", "completed", ["a", "z"]],
    ["stop", "failed", ["a"]],
    ["retry", "paused", ["a", "a"]],
  ])("Inquire asks even in an autonomous run, and %s leaves it %s", async (choice, status, ran) => {
    const bench = failing("steps: [{work: a, errorPolicy: Inquire}, work: z]", "a");
    expect((await bench.run({}, { executionMode: "autonomous" })).waiting).toMatchObject([{ kind: "inquiry" }]);
    expect((await bench.resume()).status).toBe("paused");
    expect((await bench.approve(undefined, { choices: [choice] })).status).toBe(status);
    expect(bench.ran).toEqual(ran);
  });

  test("Inquire also works for a failure that ran nothing", async () => {
    const bench = workbench("steps: [{throw: Oops, errorPolicy: Inquire}, work: z]");
    await bench.run();
    expect((await bench.approve(undefined, { choices: ["retry"] })).status).toBe("paused");
    expect((await bench.approve()).status).toBe("completed");
  });
});

describe("gates", () => {
  test("a publish whose gate fails is not published twice, and neither a resume nor --skip passes the gate", async () => {
    const bench = failing(
      "steps: [{name: publish, work: publish, gates: [{name: check, work: check}]}, work: after]",
      "check",
    );
    const { error } = await bench.run({}, { executionMode: "autonomous" });
    expect(error).toMatchObject({
      code: "GateFailed",
      step: "publish",
      message: expect.stringContaining("check broke"),
    });
    expect((await bench.resume({ keep: true })).error.code).toBe("GateFailed");
    expect((await bench.resume({ skip: "publish" })).error.code).toBe("GateFailed");
    await expect(bench.resume({ skip: "check" })).rejects.toMatchObject({ code: "CannotSkip" });
    bench.broken.clear();
    expect((await bench.resume()).status).toBe("completed");
    expect(bench.ran).toEqual(["publish", "check", "check", "check", "check", "after"]);
  });

  test("an idempotent step runs again with its gates, and so does any step on request", async () => {
    const bench = failing("steps: [{name: a, safe: a, gates: [work: check]}]", "check");
    await bench.run();
    await bench.resume();
    expect(bench.ran).toEqual(["a", "check", "a", "check"]);
    const asked = failing("steps: [{name: a, work: a, gates: [work: check]}]", "check");
    await asked.run();
    await asked.resume({ retry: "a" });
    expect(asked.ran).toEqual(["a", "check", "a", "check"]);
  });

  test("a gate sees the step's value, fails on false, and obeys the step's policy", async () => {
    const bench = workbench(
      "steps: [{name: n, work: a, value: 3, gates: [expression: n > 5], errorPolicy: {GateFailed: {retryCount: 1}}}]",
    );
    expect((await bench.run()).error.message).toContain("expression: n > 5");
    expect(bench.ran).toEqual(["a", "a"]);
  });

  test("a return does not get past the gates of its flow or its playbook", async () => {
    expect(
      (await workbench("steps: [{if: true, then: [return: 1], gates: [expression: false]}]").run()).error.code,
    ).toBe("GateFailed");
    const bench = workbench("steps: [work: a, return: 1]\ngates: [work: check]");
    bench.broken.add("check");
    expect((await bench.run()).error.code).toBe("GateFailed");
    bench.broken.clear();
    expect((await bench.resume()).outputs).toEqual({ result: 1 });
    expect(bench.ran).toEqual(["a", "check", "check"]);
  });

  test("an agent is told why its gate failed, as often as its attempts allow", async () => {
    const told = [];
    class Agent {
      static agent = true;
      async execute(_config, { feedback, progress, recordProgress }) {
        told.push([feedback?.code, progress]);
        await recordProgress("conversation");
        return {};
      }
    }
    const bench = failing("steps: [{helper: {attempts: 2}, gates: [work: check]}]", "check").add("helper", Agent);
    expect((await bench.run()).error.code).toBe("GateFailed");
    bench.broken.clear();
    await bench.resume();
    const again = ["GateFailed", "conversation"];
    expect(told).toEqual([[undefined, undefined], again, again]);
  });
});

describe("timeouts", () => {
  test("an effect's timeout fails it, and goes through recover before a retry", async () => {
    const calls = [];
    const bench = workbench(
      "steps: [{name: a, post: ~, timeout: 20, errorPolicy: {retryCount: 1}}, return: '{{a}}']",
    ).add("post", {
      execute: (_config, { signal, idempotencyKey }) => {
        calls.push(idempotencyKey);
        return new Promise((_, reject) => signal.addEventListener("abort", () => reject(new Error("aborted"))));
      },
      recover: async (_config, { idempotencyKey }) => ({ value: idempotencyKey === calls[0] }),
    });
    expect((await bench.run()).outputs).toEqual({ result: true });
    expect(calls).toHaveLength(1);
  });

  test("a flow's timeout stops its steps and runs its finally, but not its catch", async () => {
    const bench = workbench(
      "steps: [{name: t, try: [{name: slow, work: slow}], catch: [{code: default, steps: [work: never]}], finally: [log-info: tidy], timeout: 30}]",
    );
    bench.stuck.add("slow");
    expect((await bench.run()).error).toMatchObject({ code: "StepTimeout", step: "t" });
    expect(bench.events.filter(({ type }) => type === "log")).toHaveLength(1);
    bench.stuck.clear();
    bench.edit("timeout: 30", "timeout: 1m");
    expect((await bench.resume()).waiting).toMatchObject([{ step: "t/slow", kind: "outcome-unknown" }]);
    expect((await bench.resume({ retry: "slow" })).status).toBe("completed");
    expect(bench.ran).toEqual(["slow", "slow"]);
  });

  test("a timeout counts running time only, and remembers it through a pause", async () => {
    const bench = workbench(
      "steps: [{if: true, timeout: 1h, then: [pass: 40, checkpoint: ok, pass: 5, checkpoint: ok, pass: 40, checkpoint: ok, work: slow]}]",
    );
    bench.add("pass", {
      async execute(minutes) {
        bench.clock.ahead += minutes * 60_000;
        return {};
      },
    });
    bench.stuck.add("slow");
    await bench.run();
    bench.clock.ahead += 86_400_000;
    expect(waitingAt(await bench.approve())).toHaveLength(1);
    let result = await bench.approve();
    if (result.status === "paused") result = await bench.approve();
    expect(result.error.code).toBe("StepTimeout");
  });
});

describe("budgets", () => {
  class Spender {
    static agent = true;
    async execute(usd, { reportSpending, remainingBudget }) {
      const left = remainingBudget().usd;
      reportSpending({ usd, tokens: 10 });
      return { value: left };
    }
  }

  test("at the limit the run pauses, children included, until the budget is raised", async () => {
    const files = {
      main: "budget: {usd: 3}\nsteps: [spend: 2, playbook: child, {name: left, spend: 2}, return: '{{left}}']",
      child: "steps: [spend: 2]",
    };
    const bench = workbench(files).add("spend", Spender);
    expect((await bench.run()).waiting).toMatchObject([{ step: "left", kind: "budget" }]);
    expect((await bench.resume()).status).toBe("paused");
    expect((await bench.resume({ budget: { usd: 5 } })).outputs).toEqual({ result: 1 });
    expect((await bench.report()).spending).toEqual({ usd: 6, tokens: 30 });
  });

  test("a budget that is no amount is an error", async () => {
    const bench = workbench("inputs: [{string: b, default: lots}]\nsteps: [{spend: 1, budget: {usd: '{{b}}'}}]").add(
      "spend",
      Spender,
    );
    expect((await bench.run()).error.code).toBe("InvalidBudget");
  });
});

test("a missing dependency refuses a run only for a step that is certain to run", async () => {
  const needy = { dependencies: { env: [{ name: "NEEDED" }] }, execute: async () => ({}) };
  const certain = workbench("steps: [work: a, needy: ~]").add("needy", needy);
  await expect(certain.run()).rejects.toMatchObject({ code: "MissingDependency" });
  expect(certain.ran).toEqual([]);

  const maybe = workbench("steps: [work: a, {needy: ~, when: true}]").add("needy", needy);
  expect((await maybe.run()).error.code).toBe("MissingDependency");
  expect(maybe.events[0].diagnostic.severity).toBe("warning");
  maybe.env.NEEDED = "1";
  expect((await maybe.resume()).status).toBe("completed");
});

test("an error's details that are not data do not hide the error", async () => {
  const error = Object.assign(new CatalystError("no", "Odd"), { metadata: { big: 1n } });
  const bench = workbench("steps: [odd: ~]").add("odd", { execute: async () => ({ error }) });
  expect((await bench.run()).error.code).toBe("Odd");
});
