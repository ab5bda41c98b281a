import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { describe, expect, test } from "vitest";
import { waitingAt, workbench } from "../workbench.js";

test("a failure has its file and line, its label or command, and its item, also after a resume", async () => {
  const bench = workbench(
    `secrets: [TOKEN]
steps:
  - checkpoint: Go?
  - for-each: issue
    in: [{id: 7}, {id: 8}]
    label: "Fix #{{issue.id}} {{TOKEN}}"
    steps:
      - for-each: host
        in: [web1]
        steps:
          - if: issue.id == 8
            then:
              - bash: |
                  test {{host}} = {{TOKEN}}
                  exit 3`,
    { actions: [bash], env: { TOKEN: "s3cr3t-T0ken" } },
  );
  await bench.run();
  const { failures, runId } = await bench.approve();
  const place = { label: "bash: test web1 = *** …", items: ["Fix #8 ***", "web1"] };
  expect(failures).toMatchObject([{ ...place, file: "main", line: 13 }]);
  expect((await bench.engine().status(runId)).failures).toEqual(failures);
  expect((await bench.report()).steps.at(-1)).toMatchObject(place);
  expect(bench.events.findLast(({ type }) => type === "step-start")).toMatchObject(place);
  expect(bench.events.flatMap(({ type, label }) => (type === "round" ? label : []))).toEqual([
    "Fix #7 ***",
    "web1",
    "Fix #8 ***",
    "web1",
  ]);
});

test("failures lists each that nothing handled, also while the run is paused", async () => {
  const bench = workbench(`steps:
  - {try: [work: caught], catch: [steps: [work: fine]]}
  - {work: caught, errorPolicy: Ignore}
  - parallel:
      - {for-each: n, in: [a, b, c], maxParallel: 3, steps: [{work: "{{n}}", gates: [work: "gate-{{n}}"]}]}
      - {try: [work: caught], catch: [steps: [checkpoint: Handle it?]]}`);
  for (const id of ["caught", "a", "gate-c"]) bench.broken.add(id);
  const { status, error, failures } = await bench.run();
  expect([status, error]).toEqual(["paused", null]);
  expect(failures.map(({ code, items }) => [code, ...items])).toEqual([
    ["Broken", "a"],
    ["GateFailed", "c"],
  ]);
  expect((await bench.approve()).failures).toHaveLength(2);
  bench.broken.clear();
  expect(await bench.resume()).toMatchObject({ status: "completed", failures: [] });
});

describe("a failed branch is taken up while another waits", () => {
  const SHIP = `steps:
  - name: each
    for-each: n
    in: [a, b, c]
    maxParallel: 3
    steps:
      - {name: build, work: "build-{{n}}", gates: [work: "gate-{{n}}"]}
      - {name: ask, checkpoint: Go?, when: n == 'c'}
      - {name: ship, work: "ship-{{n}}"}`;
  async function paused() {
    const bench = workbench(SHIP);
    bench.broken.add("build-a").add("gate-b");
    expect((await bench.run()).failures).toMatchObject([{ retryable: true }, { retryable: true }]);
    bench.broken.clear();
    bench.ran.length = 0;
    return bench;
  }

  test.each([
    [{}, []],
    [{ retry: "each/0/build" }, ["build-a", "gate-a", "ship-a"]],
    [{ retry: "each/0" }, ["build-a", "gate-a", "ship-a"]],
    [{ skip: "each/1/build" }, ["gate-b", "ship-b"]],
    [{ skip: "each/0" }, []],
  ])("by %j", async (options, ran) => {
    const bench = await paused();
    expect((await bench.resume(options)).waiting).toMatchObject([{ step: "each/2/ask" }]);
    expect(bench.ran).toEqual(ran);
    await bench.approve();
    expect((await bench.resume()).status).toBe("completed");
    expect(new Set(bench.ran).size).toBe(bench.ran.length);
  });

  test("but not once a handler has begun", async () => {
    const bench = workbench("steps: [{try: [{name: pay, work: a}], finally: [checkpoint: Undone?]}]");
    bench.broken.add("a");
    expect((await bench.run()).failures.map(({ retryable }) => retryable)).toEqual([undefined]);
    await expect(bench.resume({ retry: "pay" })).rejects.toMatchObject({ code: "StepNotFound" });
  });
});

test.each([
  ["", true],
  [", undoes: false", false],
])("a result says whether a handler stands in the way of a resume%s", async (more, refuses) => {
  const bench = workbench(`steps: [work: a]\ncatch: [{code: default, steps: [{bash: "true"${more}}]}]`, {
    actions: [bash],
  });
  bench.broken.add("a");
  expect((await bench.run()).handlerEffects?.length).toBe(refuses ? 1 : undefined);
  bench.broken.clear();
  expect(
    await bench.resume().then(
      ({ status }) => status,
      ({ code }) => code,
    ),
  ).toBe(refuses ? "HandlerRan" : "completed");
});

describe("--skip", () => {
  test("leaves a step skipped", async () => {
    const bench = workbench("steps: [{name: a, work: a}]");
    bench.broken.add("a");
    await bench.run();
    await bench.resume({ skip: "a" });
    expect((await bench.report()).steps[0].status).toBe("skipped");
  });

  test.each(["", "maxParallel: 2, "])("gives up a failed item: %s", async (more) => {
    const bench = workbench(`steps:
  - {name: each, for-each: n, in: [a, b, c], ${more}steps: [{work: "{{n}}", gates: [expression: n != '']}, work: "after-{{n}}"]}
  - return: "\${{ [each.completed, ...each.results.map((one) => one.status)] }}"`);
    bench.broken.add("b");
    await bench.run();
    expect((await bench.resume({ skip: "each/1" })).outputs.result).toEqual([2, "completed", "skipped", "completed"]);
    expect(bench.ran.sort()).toEqual(["a", "after-a", "after-c", "b", "c"]);
    expect((await bench.report()).steps.filter(({ path }) => path.startsWith("each/1/"))).toMatchObject([
      { status: "skipped" },
    ]);
  });

  test.each([
    ["try: [work: a, work: b]", "completed"],
    ["playbook: plain", "completed"],
    ["try: [work: a, checkpoint: Go?]", "CannotSkip"],
    ["try: [work: a, guarded: ~]", "CannotSkip"],
    ["try: [work: a], gates: [work: g]", "CannotSkip"],
    ["playbook: gated", "CannotSkip"],
  ])("of the block %s: %s", async (block, ending) => {
    const bench = workbench({
      main: `steps: [{function: guarded, steps: [checkpoint: x]}, {name: block, ${block}}, work: z]`,
      plain: "steps: [work: a, work: b]",
      gated: "steps: [work: a]\ngates: [work: g]",
    });
    bench.broken.add("a");
    await bench.run();
    expect(
      await bench.resume({ skip: "block" }).then(
        ({ status }) => status,
        ({ code }) => code,
      ),
    ).toBe(ending);
    expect(bench.ran).toEqual(ending === "completed" ? ["a", "z"] : ["a"]);
  });
});

test("an autonomous run tells of what it answers, and a choice may be given by its label", async () => {
  const bench = workbench(`steps:
  - {checkpoint: First?, options: [{key: y}, {key: n}], default: y}
  - {name: style, checkpoint: Which?, options: [{key: "1", label: dash}, {key: "2", label: "&underscore"}]}
  - return: "{{style.selected}}"`);
  expect(waitingAt(await bench.run({}, { executionMode: "autonomous" }))).toEqual(["style"]);
  expect(bench.events.find(({ type }) => type === "answered")).toMatchObject({
    wait: { message: "First?" },
    answer: { choices: ["y"] },
  });
  expect((await bench.approve("style", { choices: ["Underscore"] })).outputs).toEqual({ result: "2" });
});
