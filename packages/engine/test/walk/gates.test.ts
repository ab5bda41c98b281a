import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { waitingAt, workbench } from "../workbench.js";

const found = async (steps) =>
  (await workbench(`inputs: [number: failures, string: base-branch]\nsteps: ${steps}`).engine().validate("main")).map(
    ({ severity, hint, code, guidance }) => ({ kind: hint ? "hint" : severity, code, guidance }),
  );

describe("a condition that is text around a placeholder", () => {
  test.each([
    ['[{work: a, gates: [expression: "{{failures}} == 0"]}]', "failures == 0"],
    ['[{if: "!{{failures}}", then: [work: a]}]', "!failures"],
    [`[{work: a, when: "'{{base-branch}}' == 'main'"}]`, "get('base-branch') == 'main'"],
    ['[{loop: [work: a], max: 2, until: "${{ failures + 1 }} > {{failures}}"}]', "(failures + 1) > failures"],
  ])("%s is refused, with the right form", async (steps, form) => {
    const guidance = `Write one expression, without braces: ${form}`;
    expect(await found(steps)).toEqual([{ kind: "error", code: "ConditionAlwaysTrue", guidance }]);
  });

  test.each(["{{failures}}", " {{failures}} ", "{{failures}}{{failures}}"])(
    "%j can be false, and passes",
    async (when) => {
      expect(await found(`[{work: a, when: "${when}"}]`)).toEqual([]);
    },
  );
});

test.each([
  ["display: x", true],
  ["expression: true", true],
  ["wait: 1s", true],
  ["{work: a, errorPolicy: Continue}", true],
  ["{work: a, when: false}", true],
  ["{for-each: n, in: [1], steps: [log-info: x]}", true],
  ["expression: failures == 0", false],
  ["{work: a, errorPolicy: {retryCount: 2}}", false],
  ["{if: failures > 0, then: [log-info: x, throw: Bad]}", false],
])("the gate %s cannot fail: %s", async (gate, cannot) => {
  expect(await found(`[{work: a, gates: [${gate}]}]`)).toMatchObject(
    cannot ? [{ kind: "hint", code: "GateCannotFail" }] : [],
  );
});

test.each([
  ["no: ~", "failed"],
  ["playbook: child", "failed"],
  ["return: false", "failed"],
  ["{for-each: n, in: [true, false], steps: [expression: '{{n}}', work: b]}", "failed"],
  ["{for-each: n, in: [true, false], maxParallel: 2, steps: [{name: there, expression: '{{n}}'}]}", "failed"],
  ["{if: true, then: [parallel: [no: ~]]}", "failed"],
  ["{for-each: n, in: [true], steps: [expression: '{{n}}']}", "completed"],
  ["{try: [{name: probe, expression: false}, {if: probe, then: [throw: Bad]}, {var: v, value: false}]}", "completed"],
  ["{work: b, value: {result: false}}", "completed"],
])("a step with the gate %s has %s", async (gate, status) => {
  const bench = workbench({
    main: `steps: [{function: no, steps: [return: false]}, {work: a, gates: [${gate}]}]`,
    child: "steps: [return: false]",
  });
  const { status: actual, error } = await bench.run();
  expect([actual, error?.code]).toEqual([status, status === "failed" ? "GateFailed" : undefined]);
});

describe("a step whose effect happened gets its gates", () => {
  const slow = { execute: () => sleep(30, {}) };
  const GATED = "{name: gated, slow: ~, gates: [work: gate]}";

  test.each([
    [
      "Break",
      `{for-each: n, in: [0, 1], maxParallel: 2, steps: [{work: x, when: n == 0, errorPolicy: Break}, ${GATED}]}`,
    ],
    ["return", `parallel: [${GATED}, try: [work: y, return: ~]]`],
    ["failFast", `{try: [{parallel: [${GATED}, work: x], failFast: true}], catch: [{code: Broken, steps: [work: y]}]}`],
  ])("after a sibling's %s, and their failure counts", async (_how, step) => {
    const bench = workbench(`steps: [${step}]`).add("slow", slow);
    bench.broken.add("x").add("gate");
    expect((await bench.run()).error?.code).toBe("GateFailed");
    expect(bench.ran).toContain("gate");
  });

  test("also if it was interrupted, and a sibling has left meanwhile", async () => {
    const bench = workbench("steps: [parallel: [{name: a, work: a, gates: [work: gate]}, try: [safe: b, return: ~]]]");
    bench.stuck.add("b");
    await bench.interruptAt("a");
    bench.stuck.clear();
    expect(waitingAt(await bench.resume())).toEqual([expect.stringMatching(/\/a$/)]);
    expect((await bench.resume({ retry: "a" })).status).toBe("completed");
    expect(bench.ran.at(-1)).toBe("gate");
  });
});

test("--skip of an agent's step whose gate failed checks the gate alone, on the value that it gave", async () => {
  let calls = 0;
  const agent = { agent: true, execute: async () => ({ value: `reply ${++calls}` }) };
  const bench = workbench("steps: [{name: fix, ai: {attempts: 2}, gates: [work: gate]}, return: '{{fix}}']").add(
    "ai",
    agent,
  );
  bench.broken.add("gate");
  await bench.run();
  expect((await bench.resume({ skip: "fix" })).error.code).toBe("GateFailed");
  bench.broken.clear();
  expect([(await bench.resume({ skip: "fix" })).outputs, calls]).toEqual([{ result: "reply 2" }, 2]);
});
