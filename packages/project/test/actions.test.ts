import { tempProject } from "@catalyst/test-support";
import { Ajv } from "ajv";
import { expect, test } from "vitest";

const greet = `import { CatalystError } from "@catalyst/definition";
export class SayHelloAction {
  static readonly primaryProperty = "who";
  static readonly description = "Greets someone.";
  static readonly configSchema = { type: "object", properties: { who: { type: "string" } }, additionalProperties: false };
  async execute({ who }: { who: string }) {
    console.log("noise");
    if (who === "nobody") throw new CatalystError("There is nobody.", "Nobody");
    return { value: "Hello, " + who };
  }
}`;

test("has its own actions, from .xe/actions and from packages", async () => {
  const project = tempProject({
    ".xe/actions/greet.ts": greet,
    ".xe/config.yaml": "actions: [shouting]",
    "node_modules/shouting/package.json":
      '{"name": "shouting", "type": "module", "exports": {".": {"import": "./main.js"}}}',
    "node_modules/shouting/main.js":
      "export class ShoutAction { async execute(text) { return { value: text.toUpperCase() }; } }",
    "it.yaml":
      "name: it\nsteps: [{name: a, say-hello: you}, {name: b, shout: '{{a}}'}, {try: [say-hello: nobody], catch: [{code: Nobody, steps: [return: '{{b}}']}]}]",
    "typo.yaml": "name: it\nsteps: [say-hello: {woh: you}]",
  });
  expect((await project.catalyst("run", "it.yaml", "--json")).json.outputs).toEqual({ result: "HELLO, YOU" });
  expect((await project.catalyst("validate", "typo.yaml")).stdout).toContain('Did you mean "who"?');
  expect((await project.catalyst("actions", "say-hello")).stdout).toContain("Greets someone.");

  const { stdout } = await project.catalyst("schema");
  const fits = new Ajv({ strict: false }).compile(JSON.parse(stdout));
  const everyKey = {
    name: "a",
    errorPolicy: "continue",
    when: "true",
    dependsOn: [],
    gates: [{ bash: "x" }],
    timeout: "1s",
    idempotent: true,
    secret: true,
    cwd: ".",
    budget: { usd: 1 },
  };
  expect(fits({ name: "it", secrets: ["A"], locks: ["b"], steps: [{ "say-hello": "you", ...everyKey }] })).toBe(true);
  expect(fits({ name: "it", steps: [{ "say-hello": { woh: "you" } }] })).toBe(false);
});

const BINDING = `class ShAction {
  static primaryProperty = "code";
  static properties = { code: "code" };
  async execute({ code }, { spawn }) {
    const { text, slots } = markScript(code);
    const script = slots.reduce((rest, { marker }) => rest.replace(marker, () => '"$' + marker + '"'), text);
    const env = Object.fromEntries(slots.map(({ marker, value }) => [marker, textOf(value)]));
    return { value: (await spawn("sh", ["-c", script], { env })).stdout };
  }
}`;
const AS_MODULE = `import { textOf } from "@catalyst/definition";\nimport { markScript } from "@catalyst/definition/kit";\nexport ${BINDING}`;
const AS_COMMON = `const { textOf } = require("@catalyst/definition");\nconst { markScript } = require("@catalyst/definition/kit");\n${BINDING}\nmodule.exports = { ShAction };`;

test.each([
  ["sh.ts", AS_MODULE],
  ["sh.js", AS_MODULE],
  ["sh.mjs", AS_MODULE],
  ["sh.cjs", AS_COMMON],
])("%s binds values with the kit, in a project with nothing installed", async (file, text) => {
  const project = tempProject({
    [`.xe/actions/${file}`]: text,
    "it.yaml": "name: it\ninputs: [string: said]\nsteps: [{name: a, sh: 'printf %s {{said}}'}, return: '{{a}}']",
  });
  const said = `it's "$(touch ran)"; touch ran`;
  const { json } = await project.catalyst("run", "it.yaml", "-i", `said=${said}`, "--json");
  expect([json.error, json.outputs, project.exists("ran")]).toEqual([null, { result: said }, false]);
});

const giving = (value: string) => `export class GiveAction { async execute() { return { value: ${value} }; } }`;

test.each([
  [
    "types and an enum",
    "ts",
    `enum Kind { One = 7 }\nconst n: number = Kind.One satisfies number;\n${giving("n")}`,
    false,
  ],
  ["a default import", "mjs", `import path from "node:path";\n${giving("path.sep.length + 6")}`, false],
  ["a BOM and CRLF", "ts", `\uFEFFconst n = 7;\r\n${giving("n")}\r\n`, false],
  ["a neighbour", "ts", `import { n } from "../seven.ts";\n${giving("n")}`, true],
  ["a namespace", "ts", `namespace Some { export const n = 7; }\n${giving("Some.n")}`, true],
  ["a top-level await", "ts", `const n = await 7;\n${giving("n")}`, true],
  ["import.meta", "ts", giving('import.meta.url.endsWith("give.ts") && 7'), true],
])("a module with %s runs, and jiti is loaded only where it is needed", async (_what, ending, text, needsJiti) => {
  const project = tempProject({
    [`.xe/actions/give.${ending}`]: text,
    ".xe/seven.ts": "export const n: number = 7;",
    "it.yaml": "name: it\nsteps: [{name: a, give: {}}, return: '{{a}}']",
  });
  const { json, stderr } = await project.start(["run", "it.yaml", "--json"], { env: { NODE_DEBUG: "esm" } }).ended;
  expect([json.outputs, stderr.includes("/jiti/")]).toEqual([{ result: 7 }, needsJiti]);
});
