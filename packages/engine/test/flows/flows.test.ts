import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const outputsOf = async (source, inputs = {}) => {
  const { status, outputs, error } = await workbench(source).run(inputs);
  expect({ status, error }).toEqual({ status: "completed", error: null });
  return outputs;
};
const errorOf = async (source, inputs = {}) => (await workbench(source).run(inputs)).error;

describe("values", () => {
  test("a whole placeholder keeps its type, and a value is never scanned again", async () => {
    const outputs = await outputsOf(
      `
inputs: [{string: text}, {number: n, default: 2}, {string: unset}]
steps:
  - {var: list, value: [1, "{{n}}"]}
  - {name: step, work: x, value: {a: "{{text}}"}}
  - return: {list: "{{list}}", joined: "is {{list}}", a: "{{step.a}}", same: "{{step.value.a}}", n: "{{ inputs.n }}", unset: "<{{unset}}>"}`,
      { text: "{{n}} ${{ 1 }} xe://x" },
    );
    const a = "{{n}} ${{ 1 }} xe://x";
    expect(outputs).toEqual({ list: [1, 2], joined: "is [1,2]", a, same: a, n: 2, unset: "<>" });
  });

  test.each([
    ["false\n", "else"],
    ["0", "else"],
    ["  ", "else"],
    ["no", "then"],
    ["1 + 1 == 3", "then"],
  ])("the text %j as a condition takes %s", async (text, branch) => {
    const source = `inputs: [string: text]\nsteps: [{name: it, if: "{{text}}", then: [work: a], else: [work: b]}, return: "{{it}}"]`;
    expect(await outputsOf(source, { text })).toEqual({ branch, executed: 1 });
  });

  test("without a return, the declared variables are the outputs", async () => {
    expect(await outputsOf("outputs: {a: number}\nsteps: [{var: a, value: 1}, {var: b, value: 2}]")).toEqual({ a: 1 });
  });

  test.each([
    ["outputs: {a: number}\nsteps: [work: x]", "MissingOutput"],
    ["outputs: {a: number}\nsteps: [{var: a, value: one}]", "InvalidOutput"],
    ["inputs: [{string: s, default: x}]\nsteps: [{for-each: i, in: '{{s}}', steps: [work: x]}]", "ForEachInvalidArray"],
    ["inputs: [{string: s, default: x}]\nsteps: [wait: '{{s}}']", "InvalidDuration"],
    ["inputs: [{string: s, default: x}]\nsteps: [wait: {until: '{{s}}'}]", "InvalidTime"],
    ["inputs: [{string: s, default: x}]\nsteps: [{loop: [work: x], max: '{{s}}'}]", "InvalidConfig"],
    [
      "inputs: [{string: s, default: x}]\nsteps: [{checkpoint: go, options: [key: a], default: '{{s}}'}]",
      "InvalidConfig",
    ],
    ["steps: [{if: false, then: [{var: a, value: 1}]}, display: '{{a}}']", "UnknownVariable"],
  ])("%j fails with %s", async (source, code) => {
    expect(await errorOf(source)).toMatchObject({ code });
  });

  test("a return may give other outputs than the declared ones", async () => {
    expect(await outputsOf("outputs: {a: number}\nsteps: [return: {b: 1}]")).toEqual({ b: 1 });
  });

  test("an action may take only its config, and may throw", async () => {
    const bench = workbench("steps:\n  - {name: a, shout: hi}\n  - shout: '{{a}}'");
    bench.add("shout", {
      async execute(config) {
        if (config === "HI") throw new TypeError("too loud");
        return { value: config.toUpperCase() };
      },
    });
    expect((await bench.run()).error).toMatchObject({ code: "ActionFailed", message: "too loud" });
  });

  test.each([
    [10n, "ValueNotData"],
    [new Map(), "ValueNotData"],
    [Buffer.from("x"), "ValueNotData"],
    ["x".repeat(2000), "ValueTooLarge"],
  ])("a value that a journal cannot hold is an error (%#)", async (value, code) => {
    const bench = workbench("steps: [{name: a, give: ~}, display: '{{a}}']", { limits: { valueBytes: 1000 } });
    expect((await bench.add("give", { execute: async () => ({ value }) }).run()).error).toMatchObject({ code });
  });

  test("logs() holds the entries so far, and none of what display shows", async () => {
    const outputs = await outputsOf(`
steps:
  - {log-warning: careful, action: setup, data: {n: 1}}
  - log-error: e
  - log-info: i
  - log-verbose: v
  - log-debug: d
  - log-trace: t
  - display: hello
  - return: {all: "\${{ logs().length }}", warning: "\${{ logs('warning')[0] }}"}`);
    expect(outputs).toMatchObject({ all: 6, warning: { message: "careful", action: "setup", data: { n: 1 } } });
  });
});

describe("loops", () => {
  test("for-each shares its parent's variables, except for its own", async () => {
    const outputs = await outputsOf(`
steps:
  - {var: item, value: outer}
  - {var: sum, value: 0}
  - name: each
    for-each: ~
    in: [5, 6]
    steps: [{var: sum, value: "\${{ sum + item + index }}"}]
  - return: {item: "{{item}}", sum: "{{sum}}", each: "{{each}}"}`);
    const results = [5, 12].map((value) => ({ status: "completed", value, error: null }));
    expect(outputs).toEqual({ item: "outer", sum: 12, each: { iterations: 2, completed: 2, failed: 0, results } });
  });

  test("until sees the round's values, and max is a limit", async () => {
    const source = (max) => `
steps:
  - {name: rounds, loop: [{name: last, work: "{{n}}"}], index: n, until: last >= 2, max: ${max}}
  - return: "{{rounds}}"`;
    expect(await outputsOf(source(3))).toEqual({ iterations: 3 });
    expect(await errorOf(source(2))).toMatchObject({ code: "LoopLimitReached", step: "rounds" });
  });

  test("return ends the playbook from any depth, after finally", async () => {
    const bench = workbench(`
steps:
  - for-each: n
    in: [1, 2, 3]
    steps:
      - try: [{if: n == 2, then: [return: "{{n}}"]}]
        finally: [work: "tidy {{n}}"]
  - work: never`);
    expect((await bench.run()).outputs).toEqual({ result: 2 });
    expect(bench.ran).toEqual(["tidy 1", "tidy 2"]);
  });
});

describe("errors", () => {
  test("the first matching handler runs, and sees the error with the failed step's value", async () => {
    const bench = workbench(`
steps:
  - name: tried
    try: [work: a, {name: bad, work: b, value: {exitCode: 7}}, work: never]
    catch:
      - {code: Other, steps: [work: never]}
      - {code: Broken, steps: [{var: seen, value: "{{$error.code}} {{$error.value.exitCode}} {{bad.exitCode}} {{$error.guidance}}"}]}
      - {code: default, steps: [work: never]}
    finally: [work: tidy]
  - return: {tried: "{{tried}}", seen: "{{seen}}"}`);
    bench.broken.add("b");
    const { outputs } = await bench.run();
    expect(outputs).toEqual({
      tried: { outcome: "caught", executed: 1, caughtError: "Broken" },
      seen: "Broken 7 7 Mend it.",
    });
    expect(bench.ran).toEqual(["a", "b", "tidy"]);
  });

  test("a failure in finally is reported, and hides no earlier error", async () => {
    const bench = workbench("steps: [{try: [throw: First], finally: [throw: Second]}]");
    expect((await bench.run()).error.code).toBe("First");
    expect(bench.events.find(({ type }) => type === "warning").message).toContain("Second");
    expect(await errorOf("steps: [{try: [work: a], finally: [throw: Second]}]")).toMatchObject({ code: "Second" });
  });

  test("the run still fails after the top-level catch, unless that returns", async () => {
    const source = (last) => `steps: [{throw: Oops, metadata: {n: 1}}]\ncatch: [{code: default, steps: [${last}]}]`;
    expect(await errorOf(source("work: a"))).toMatchObject({ code: "Oops" });
    expect(await errorOf(source("throw: Other"))).toMatchObject({ code: "Other" });
    expect(await outputsOf(source("return: '{{$error.metadata}}'"))).toEqual({ n: 1 });
  });
});

describe("calls", () => {
  const greet = `
  - function: greet
    inputs: [{string: who, required: true}, {number: times, default: 1}]
    steps: [{var: kept, value: inner}, {work: x, value: "{{outer}} {{who}} {{times}}"}]`;

  test("a function reads its caller's variables, keeps its writes and gives its last value", async () => {
    const outputs = await outputsOf(`
steps:${greet}
  - {var: outer, value: hi}
  - {var: kept, value: outer}
  - {name: a, greet: {who: Ann}}
  - {name: b, greet: [Bo, 3]}
  - {name: c, greet: Cy}
  - return: ["{{a}}", "{{b}}", "{{c}}", "{{kept}}"]`);
    expect(outputs.result).toEqual(["hi Ann 1", "hi Bo 3", "hi Cy 1", "outer"]);
  });

  test("a child playbook sees only its inputs, and gives its outputs", async () => {
    const outputs = await outputsOf({
      main: "steps: [{var: outer, value: 1}, {name: c, playbook: child, inputs: {n: 2}}, return: '{{c}}']",
      child: `inputs: [{number: n}]\nsteps: [return: {n: "{{n}}", sees: "\${{ get('outer') ?? 'nothing' }}"}]`,
    });
    expect(outputs).toEqual({ n: 2, sees: "nothing" });
  });

  test("a playbook may call itself with other inputs, up to the limit", async () => {
    const source = (next) => `
inputs: [{number: n, default: 0}, {number: last, default: 3}]
steps:
  - {if: n == last, then: [return: "{{n}}"]}
  - {name: inner, playbook: main, inputs: {n: "\${{ ${next} }}", last: "{{last}}"}}
  - return: "{{inner}}"`;
    expect(await outputsOf(source("n + 1"))).toEqual({ result: 3 });
    expect(await errorOf(source("n + 1"), { last: 99 })).toMatchObject({ code: "MaxRecursionDepthExceeded" });
    expect(await errorOf(source("n"))).toMatchObject({ code: "CircularPlaybookReference" });
    expect(await errorOf("steps: [{function: f, steps: [f: ~]}, f: ~]")).toMatchObject({
      code: "MaxRecursionDepthExceeded",
    });
  });

  test("a child that is named at run time is checked when it is reached", async () => {
    const files = {
      main: "inputs: [string: which]\nsteps: [playbook: '{{which}}']",
      bad: "steps:\n  - wrok: x",
      needy: "inputs: [{string: a, required: true}]\nsteps: [work: x]",
    };
    expect(await errorOf(files, { which: "bad" })).toMatchObject({
      code: "UnknownAction",
      message: expect.stringContaining("bad:2:5"),
    });
    expect(await errorOf(files, { which: "none" })).toMatchObject({ code: "PlaybookNotFound" });
    expect(await errorOf(files, { which: "needy" })).toMatchObject({ code: "MissingInput" });
  });

  test("another package can add a flow", async () => {
    class TwiceFlow {
      static primaryProperty = "steps";
      static properties = { steps: "steps" };
      async run({ steps }, flow) {
        await flow.run("one", steps, { variables: { turn: 1 } });
        return flow.run("two", steps, { variables: { turn: 2 } });
      }
    }
    const bench = workbench("steps: [{name: t, twice: [{name: ask, checkpoint: ok}, work: '{{turn}}']}]").add(
      "twice",
      TwiceFlow,
    );
    await bench.run();
    expect((await bench.approve()).waiting[0].step).toBe("t/two/ask");
    await bench.approve();
    expect(bench.ran).toEqual(["1", "2"]);
    expect(() => bench.engine().registerAction("if", TwiceFlow)).toThrow("built-in flow");
    expect(() => bench.engine().registerAction("odd", {})).toThrow("not an action");
  });
});

describe("inputs", () => {
  const given = async (declaration, value) => {
    const result = await workbench(`inputs: [{name: x, ${declaration}}]\nsteps: [return: {x: "{{x}}"}]`)
      .run({ x: value })
      .catch((error) => error);
    return result.outputs?.x ?? result.code;
  };

  test.each([
    ["type: string", 7, "7"],
    ["type: string", ["a"], "InvalidInput"],
    ["type: number", " 1e3 ", 1000],
    ["type: number", "", "InvalidInput"],
    ["type: number", "1".repeat(30), BigInt("1".repeat(30))],
    ["type: boolean", "False", false],
    ["type: boolean", "maybe", "InvalidInput"],
    ["type: list", "a, b", ["a", "b"]],
    ["type: list", '[1, "a,b"]', [1, "a,b"]],
    ["type: list", "[1,", "InvalidInput"],
    ["type: object", '{"a": 1}', { a: 1 }],
    ["type: enum, values: [a, b]", "c", "InvalidInput"],
    ["type: string, transform: kebab-case", "My HTTPServer_v2!", "my-http-server-v2"],
    ["type: string, transform: camel-case", "my big-thing", "myBigThing"],
    ["type: string, transform: snake-case", "Été Chaud", "été_chaud"],
    ["type: string, required: true", undefined, "MissingInput"],
    ["type: string, validation: [{regex: '^a', code: NotA}]", "b", "NotA"],
    ["type: number, validation: [{script: 'return value % 2 === 0;'}]", 3, "CustomValidationFailed"],
    ["type: number, validation: [{script: value % 2 === 0}]", 4, 4],
  ])("{%s} given %j gives %o", async (declaration, value, expected) => {
    expect(await given(declaration, value)).toEqual(expected);
  });
});

test("range() counts, and takes no name from a variable", async () => {
  const bench = workbench(`inputs: [{number: range, default: 2}]
steps: [return: ["\${{ range(range) }}", "\${{ range(1, '7', 2) }}", "\${{ range(2, 0, -1) }}", "\${{ range(0) }}", "\${{ range + 1 }}"]]`);
  expect((await bench.run()).outputs.result).toEqual([[0, 1], [1, 3, 5], [2, 1], [], 3]);
  for (const wrong of ["1.5", "0, 3, 0", "", "1e12"])
    expect((await workbench(`steps: [work: "\${{ range(${wrong}) }}"]`).run()).status, wrong).toBe("failed");
});

test("a function keeps its name when a later action has it too", async () => {
  const bench = workbench(`steps:
  - {function: newer, inputs: [string: name], steps: [work: "{{name}}"]}
  - newer: [mine]`);
  await bench.add("newer", { yields: true, primaryProperty: "path", execute: async () => ({}) }).run();
  expect(bench.ran).toEqual(["mine"]);
});
