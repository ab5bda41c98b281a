import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const findings = async (bench) =>
  (await bench.engine().validate("main")).map(({ severity, hint, code }) => `${hint ? "hint" : severity} ${code}`);

const guarded = {
  async run({ steps, cleanup }, flow) {
    const body = await flow.run("", steps);
    await flow.run("cleanup", cleanup, { always: true, after: body });
    return body;
  },
};
const together = { run: ({ steps }, flow) => flow.run("", steps, { parallel: true }) };

describe.each([
  [
    "declares its blocks",
    { ...guarded, blocks: { steps: { certain: true }, cleanup: { always: true } } },
    { primaryProperty: "steps", blocks: { steps: { parallel: true } }, run: ({ steps }, flow) => flow.run("", steps) },
    "error",
  ],
  [
    "declares nothing",
    { ...guarded, properties: { steps: "steps", cleanup: "steps" } },
    { ...together, primaryProperty: "steps", properties: { steps: "steps" } },
    "hint",
  ],
])("a project's flow that %s", (_how, guardedFlow, togetherFlow, severity) => {
  test("runs its clean-up when the run is cancelled", async () => {
    const bench = workbench("steps: [guarded: {steps: [checkpoint: Go?], cleanup: [work: tidy]}]");
    await bench.add("guarded", guardedFlow).run();
    expect([(await bench.cancel()).status, bench.ran]).toEqual(["cancelled", ["tidy"]]);
  });

  test("runs its clean-up again after --from", async () => {
    const bench = workbench("steps: [guarded: {steps: [{name: a, work: a}], cleanup: [work: tidy]}, checkpoint: x]");
    await bench.add("guarded", guardedFlow).run();
    await bench.resume({ from: "a" });
    expect(bench.ran).toEqual(["a", "tidy", "a", "tidy"]);
  });

  test("leaves finished what ran beside the step that --from names", async () => {
    const bench = workbench("steps: [together: [{name: a, work: a}, {name: b, work: b}], work: c, checkpoint: x]");
    await bench.add("together", togetherFlow).run();
    await bench.resume({ from: "a" });
    expect(bench.ran).toEqual(["a", "b", "c", "a", "c"]);
  });

  test("has unknown names within it found", async () => {
    const bench = workbench("steps: [together: [work: '{{nosuch}}']]").add("together", togetherFlow);
    expect(await findings(bench)).toEqual([`${severity} UnknownVariable`]);
  });
});

test.each([
  ["one after the other", async (first, second) => first().then(second), ["a", "b", "a", "b"]],
  ["side by side", async (first, second) => (await Promise.all([first(), second()]))[1], ["a", "b", "a"]],
])("--from follows keyed blocks that ran %s", async (_how, both, ran) => {
  const bench = workbench("steps: [pair: {one: [{name: a, work: a}], two: [work: b]}, checkpoint: x]").add("pair", {
    properties: { one: "steps", two: "steps" },
    run: ({ one, two }, flow) =>
      both(
        () => flow.run("one", one),
        () => flow.run("two", two),
      ),
  });
  await bench.run();
  await bench.resume({ from: "a" });
  expect(bench.ran).toEqual(ran);
});

test("a declared block has its locals, keeps its writes if isolated, and is ordered if parallel", async () => {
  const scoped = {
    blocks: { steps: { isolated: true, parallel: true, locals: ["$now", { from: "as", default: "it" }] } },
    run: ({ steps, as = "it" }, flow) => flow.run("", steps, { variables: { $now: 1, [as]: 2 } }),
  };
  const check = (steps) => findings(workbench(`steps: ${steps}`).add("scoped", scoped));
  expect(await check("[scoped: {as: n, steps: [work: '{{$now}} {{n}}']}]")).toEqual([]);
  expect(await check("[scoped: {as: n, steps: [work: '{{it}}']}]")).toEqual(["error UnknownVariable"]);
  expect(await check("[scoped: {steps: [{name: a, work: a}]}, work: '{{a}}']")).toEqual(["error UnknownVariable"]);
  expect(await check("[scoped: {steps: [{name: a, work: a}, work: '{{a}}']}]")).toEqual(["error UnknownVariable"]);

  const bench = workbench("steps: [{var: x, value: 1}, scoped: {steps: [{var: x, value: 2}]}, return: '{{x}}']");
  expect((await bench.add("scoped", scoped).run()).outputs).toEqual({ result: 1 });
});

test("every built-in flow is checked and run the same under another name", async () => {
  const text = (name) => `outputs: {out: list}
steps:
  - {${name("var")}: seen, value: []}
  - {${name("function")}: twice, inputs: [number: n], steps: [${name("return")}: "\${{ n * 2 }}"]}
  - ${name("for-each")}: n
    in: [1, 2]
    steps: [{name: made, twice: "{{n}}"}, {${name("var")}: seen, value: "\${{ [...seen, made.result] }}"}]
  - {${name("loop")}: [work: "{{round}}"], index: round, until: round == 1, max: 3}
  - ${name("parallel")}: [work: p, {name: child, ${name("playbook")}: child, inputs: {v: 7}}]
  - ${name("try")}: [{${name("if")}: seen.length == 2, then: [${name("throw")}: Two]}]
    catch: [{steps: [work: "{{$error.code}}"]}]
    finally: [work: last]
  - {name: ask, ${name("checkpoint")}: Go?}
  - ${name("return")}: {out: ["{{seen}}", "{{child.v}}"]}`;
  const child = "inputs: [number: v]\nsteps: [return: {v: '{{v}}'}]";
  for (const name of [(own) => own, (own) => `my-${own}`]) {
    const bench = workbench({ main: text(name), child });
    for (const [own, action] of Object.entries(bench.engine().actions)) if (action.flow) bench.add(`my-${own}`, action);
    expect(await findings(bench)).toEqual([]);
    await bench.run();
    await expect(bench.resume({ skip: "ask" })).rejects.toMatchObject({ code: "CannotSkip" });
    expect((await bench.approve()).outputs).toEqual({ out: [[2, 4], 7] });
    expect(bench.ran).toEqual(["0", "1", "p", "Two", "last"]);

    bench.edit("{v: 7}", "{w: 7}");
    bench.edit('"{{round}}"', '"{{n}}"');
    expect(await findings(bench)).toEqual(["error UnknownVariable", "error UnknownInput"]);
  }
});
