import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const findings = async (bench) =>
  (await bench.engine().validate("main")).map(({ severity, hint, code }) => `${hint ? "hint" : severity} ${code}`);

describe("whether an action sets variables is never read from its source", () => {
  const misspelt = "inputs: [string: version]\nsteps: [mine: ~, work: '{{verison}}']";

  test("one that takes no context cannot, whatever it calls", async () => {
    const mine = { execute: async () => ({ value: [...new Map().set("variables", 1).keys()] }) };
    expect(await findings(workbench(misspelt).add("mine", mine))).toEqual(["error UnknownVariable"]);
  });

  test("after one that takes it and does not say, a near miss is a warning and any other name a hint", async () => {
    const keep = (context) => context.variables.set("made", "by a helper");
    const mine = { execute: async (_config, context) => ({ value: keep(context) }) };
    expect(await findings(workbench(misspelt).add("mine", mine))).toEqual(["warning UnknownVariable"]);
    const bench = workbench("steps: [mine: ~, work: '{{made}}']").add("mine", mine);
    expect(await findings(bench)).toEqual(["hint UnknownVariable"]);
    await bench.run();
    expect(bench.ran).toEqual(["by a helper"]);
  });

  test.each([
    [false, ["error UnknownVariable"]],
    [true, []],
  ])("one that says %s is taken at its word", async (setsVariables, expected) => {
    const mine = { setsVariables, execute: async (_config, _context) => ({}) };
    expect(await findings(workbench("steps: [mine: ~, work: '{{made}}']").add("mine", mine))).toEqual(expected);
  });
});

describe("a configSchema given to registerAction", () => {
  class Nap {
    static properties = { length: "duration" };
    static configSchema = {
      type: "object",
      properties: { times: { type: "integer" }, length: { type: "number" } },
      required: ["times"],
      additionalProperties: false,
    };
    async execute(config) {
      return { value: config };
    }
  }

  test.each([
    ["{times: many}", ["error WrongType"]],
    ["{tiems: 1}", ["error UnknownProperty"]],
    ["{times: 1, length: 5s}", []],
  ])("holds %s before the run", async (config, expected) => {
    expect(await findings(workbench(`steps: [nap: ${config}]`).add("nap", Nap))).toEqual(expected);
  });

  test("holds a computed value when its step runs, also in a process that checked nothing", async () => {
    const bench = workbench("steps: [{name: n, work: many}, checkpoint: x, nap: {times: '{{n}}'}]").add("nap", Nap);
    await bench.run();
    expect((await bench.approve()).error.code).toBe("InvalidConfig");
  });

  test("that is no schema is named", async () => {
    const bench = workbench("steps: [odd: {}]").add("odd", { configSchema: { type: "thing" }, execute() {} });
    expect(await findings(bench)).toEqual(["error InvalidAction"]);
  });
});
