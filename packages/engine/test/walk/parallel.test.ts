import fc from "fast-check";
import { expect, test } from "vitest";
import { finish, randomPlaybooks, World } from "../random-playbook.js";
import { waitingAt, workbench } from "../workbench.js";

const tick = () => new Promise((resolve) => setImmediate(resolve));

/** Adds the effect `busy`, and gives the most of them that were ever in flight. */
function counting(bench) {
  const seen = { now: 0, most: 0, calls: 0 };
  bench.add("busy", {
    async execute(value) {
      seen.calls++;
      seen.most = Math.max(seen.most, ++seen.now);
      for (let turn = 0; turn < 3; turn++) await tick();
      seen.now--;
      return { value };
    },
  });
  return seen;
}

test("a step starts when its own dependencies end, and a skipped one satisfies it", async () => {
  const bench = workbench(`
steps:
  - {name: slow, work: slow}
  - {name: skipped, work: never, when: false, dependsOn: []}
  - {name: next, work: "after {{skipped}}.", dependsOn: [skipped]}
  - work: last`);
  bench.stuck.add("slow");
  const running = bench.run();
  await bench.reached("after .");
  await bench.cancel();
  await running;
  expect(bench.ran.sort()).toEqual(["after .", "slow"]);
});

test("a step sees the writes of the steps that it follows, and no others", async () => {
  const bench = workbench(`
steps:
  - {name: a, var: x, value: 1}
  - {name: b, var: x, value: 2}
  - {name: pause, wait: 10ms, dependsOn: [a]}
  - {name: c, var: seen, value: "{{x}}", dependsOn: [pause]}
  - return: ["{{seen}}", "{{x}}"]`);
  expect((await bench.run()).outputs.result).toEqual([1, 2]);
});

test("two unordered writes to one name are an error, and start nothing that needs them", async () => {
  const write = (n) => `{name: w${n}, if: true, then: [{var: x, value: ${n}}], dependsOn: []}`;
  const bench = workbench(`steps: [${write(1)}, ${write(2)}, work: never]`);
  expect((await bench.run()).error).toMatchObject({ code: "ConflictingWrites", step: "w2" });
  expect(bench.ran).toEqual([]);
  bench.edit("var: x, value: 2", "var: y, value: 2");
  expect((await bench.resume({ from: "w2" })).status).toBe("completed");
});

test("one branch finishes, the other pauses, and a later step has both values", async () => {
  const bench = workbench(
    "steps: [parallel: [{name: a, work: a}, {name: b, checkpoint: x}], return: '{{a}} {{b.selected}}']",
  );
  await bench.run();
  expect((await bench.approve()).outputs).toEqual({ result: "a continue" });
  expect(bench.ran).toEqual(["a"]);
});

test("branches that fail let the others finish, and a resume opens just those", async () => {
  const bench = workbench(
    "steps: [{name: p, parallel: [{name: a, work: a}, {try: [wait: 5ms, work: b]}, work: c]}, work: z]",
  );
  bench.broken.add("a").add("c");
  expect(await bench.run()).toMatchObject({ status: "failed", error: { step: "p/a" } });
  bench.broken.clear();
  expect((await bench.resume()).status).toBe("completed");
  expect(bench.ran).toEqual(["a", "c", "b", "a", "c", "z"]);
});

test("failFast stops the other branches, which are never silently repeated", async () => {
  const bench = workbench(
    "steps: [{name: p, failFast: true, parallel: [{name: slow, work: slow}, {name: ask, checkpoint: x}, {try: [wait: 5ms, work: bad]}]}]",
  );
  bench.stuck.add("slow");
  bench.broken.add("bad");
  expect(await bench.run()).toMatchObject({ error: { code: "Broken" }, waiting: [] });
  bench.broken.clear();
  expect(waitingAt(await bench.resume()).sort()).toEqual(["p/ask", "p/slow"]);
  expect(bench.ran).toEqual(["slow", "bad", "bad"]);
});

test("a return in one branch ends the waits of the others", async () => {
  const bench = workbench("steps: [parallel: [checkpoint: x, {try: [wait: 1ms, return: early]}]]");
  expect((await bench.run()).outputs).toEqual({ result: "early" });
});

test("parallel items keep their writes, and give results in input order", async () => {
  const bench = workbench(`
steps:
  - {var: x, value: outer}
  - name: each
    for-each: n
    in: [30, bad, 1]
    maxParallel: 3
    errorPolicy: Continue
    steps: [{var: x, value: "{{n}}"}, {wait: "{{n}}", when: n != 'bad'}, work: "{{x}}"]
  - return: {x: "{{x}}", each: "{{each}}"}`);
  bench.broken.add("bad");
  const { x, each } = (await bench.run()).outputs;
  expect(x).toBe("outer");
  expect(each).toMatchObject({ iterations: 3, completed: 2, failed: 1 });
  expect(each.results).toMatchObject([
    { status: "completed", value: 30 },
    { status: "failed", error: { code: "Broken" } },
    { value: 1, error: null },
  ]);
});

test("with failFast a fan-out starts no more items, and a resume does the rest", async () => {
  const bench = workbench(
    "steps: [{for-each: n, in: [a, b, c, d], maxParallel: 1, failFast: true, steps: [work: '{{n}}']}]",
  );
  bench.broken.add("b");
  await bench.run();
  expect(bench.ran).toEqual(["a", "b"]);
  bench.broken.clear();
  await bench.resume();
  expect(bench.ran).toEqual(["a", "b", "b", "c", "d"]);
});

test("a fan-out over 10,000 items holds only the running items in flight", async () => {
  const bench = workbench(
    "inputs: [list: items]\nsteps: [{for-each: n, in: '{{items}}', maxParallel: 8, steps: [busy: '{{n}}']}]",
  );
  const seen = counting(bench);
  let ahead = 0;
  const onEvent = ({ type, index }) => {
    if (type === "round") ahead = Math.max(ahead, index + 1 - (seen.calls - seen.now));
  };
  expect((await bench.run({ items: [...Array(10_000).keys()] }, { onEvent })).status).toBe("completed");
  expect([seen.calls, seen.most, ahead]).toEqual([10_000, 8, 8]);
});

test("50 items that each reach a checkpoint all wait at once, and go on within the limit", async () => {
  const bench = workbench(
    "inputs: [list: items]\nsteps: [{for-each: n, in: '{{items}}', maxParallel: 2, steps: [busy: 1, checkpoint: x, busy: 2]}]",
  );
  const seen = counting(bench);
  expect((await bench.run({ items: [...Array(50).keys()] })).waiting).toHaveLength(50);
  expect((await bench.resume({ ask: async () => ({ decision: "approve" }) })).status).toBe("completed");
  expect([seen.calls, seen.most]).toEqual([100, 2]);
});

test("nested fan-outs under a limit of one do not deadlock", async () => {
  const fan = (steps) => `{for-each: n, in: [1, 2, 3], maxParallel: 2, steps: [${steps}]}`;
  const bench = workbench(`steps: [${fan(`busy: 1, ${fan(fan("busy: 1, checkpoint: x, busy: 2"))}`)}]`);
  const seen = counting(bench);
  expect((await bench.run({}, { maxParallel: 1, ask: async () => ({ decision: "approve" }) })).status).toBe(
    "completed",
  );
  expect([seen.calls, seen.most]).toEqual([57, 1]);
  await expect(bench.run({}, { maxParallel: 0 })).rejects.toMatchObject({ code: "InvalidOption" });
});

test("four effects are in flight by default", async () => {
  const bench = workbench(`steps: [parallel: [${Array(9).fill("busy: 1")}]]`);
  const seen = counting(bench);
  await bench.run();
  expect(seen.most).toBe(4);
});

test("outputs never depend on the order in which effects finish, and the limit always holds", async () => {
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(), fc.integer({ min: 1, max: 5 }), async (seed, order, maxParallel) => {
      const files = randomPlaybooks(seed);
      fc.pre(Object.values(files).join().length < 7000);
      const [plain, shuffled] = [new World(), new World(order)];
      const expected = await finish(plain.equip(workbench(files)), plain, { maxParallel: 1 });
      const actual = await finish(shuffled.equip(workbench(files)), shuffled, { maxParallel });
      statuses.add(expected.status);
      expect({ ...actual, runId: "" }).toEqual({ ...expected, runId: "" });
      expect(shuffled.calls.toSorted()).toEqual(plain.calls.toSorted());
      expect(shuffled.most).toBeLessThanOrEqual(maxParallel);
    }),
    { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 80), endOnFailure: true },
  );
  expect(statuses).toEqual(new Set(["completed", "failed"]));
});
