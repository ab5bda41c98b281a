import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { generateRegistry } from "../src/index.js";
import { actionPackage } from "./action-package.js";

const IMPORTS =
  'import type { Code, Duration, PlaybookAction, PlaybookFlow, StepBlock } from "@catalyst/definition";\n';
const EXECUTE = "async execute() { return {}; }";

async function registryOf(root) {
  const { file } = await generateRegistry({ root });
  return (await createJiti(file, { moduleCache: false, fsCache: false }).import(file)).ACTION_REGISTRY;
}

const RICH = {
  "src/index.ts": 'export { ACTION_REGISTRY } from "./generated/action-registry.js";\nexport * from "./shell.js";',
  "src/shell.ts": `${IMPORTS}
    (globalThis as { shellLoads?: number }).shellLoads = ((globalThis as { shellLoads?: number }).shellLoads ?? 0) + 1;
    interface Tree { children?: Tree[] }
    export interface RunShellConfig {
      /** The script. */
      code: Code;
      timeout?: Duration;
      /** @minLength 2 */
      description?: string;
      /** @uniqueItems true */
      pairs?: { a: number }[];
      mode?: "a" | "b";
      env?: Record<string, string>;
      tree?: Tree;
      $ref?: string;
    }
    /**
     * Runs a
     * script.
     */
    export class RunShellAction implements PlaybookAction<RunShellConfig> {
      static readonly primaryProperty = "code";
      static readonly properties = { code: "code", timeout: "duration" };
      static readonly dependencies = { cli: [{ name: "sh" }] };
      static check(_config: RunShellConfig) { return []; }
      ${EXECUTE}
    }`,
  "src/flows/try.ts": `${IMPORTS}
    export interface TryConfig { steps: StepBlock; catch?: { code: string; steps: StepBlock }[]; until?: boolean }
    export class TryFlow implements PlaybookFlow<TryConfig> {
      static readonly properties = { steps: "steps", "catch.*.steps": "steps", until: "deferred" } as const;
      async run() { return { status: "completed" as const }; }
    }
    export default class ReturnFlow implements PlaybookFlow { async run() { return { status: "completed" as const }; } }`,
  "src/base.ts": `${IMPORTS}
    export interface LogOptions<T> { message: string; data?: T }
    export abstract class LogAction<T = string> implements PlaybookAction<LogOptions<T>> {
      static readonly primaryProperty = "message";
      static readonly readOnly = true;
      ${EXECUTE}
    }`,
  "src/logs.ts": `${IMPORTS}
    import { LogAction } from "./base.js";
    export class LogInfoAction extends LogAction {}
    export class AILogAction extends LogAction<number> {}
    class PowerShellAction implements PlaybookAction<string> { static readonly actionType = "powershell"; ${EXECUTE} }
    export { PowerShellAction as Pwsh };
    class HiddenAction { ${EXECUTE} }
    export class Other extends HiddenAction {}`,
  "src/logs.test.ts": `export class FakeAction { ${EXECUTE} }`,
};

test("a package's classes become a registry that loads no action until asked", async () => {
  const { file, actions } = await generateRegistry({ root: actionPackage(RICH) });
  globalThis.shellLoads = 0;
  const { ACTION_REGISTRY: registry } = await createJiti(file, { fsCache: false }).import(file);

  expect(actions).toEqual(["ai-log", "log-info", "powershell", "return", "run-shell", "try"]);
  expect(registry["run-shell"]).toMatchObject({
    description: "Runs a script.",
    primaryProperty: "code",
    dependencies: { cli: [{ name: "sh" }] },
    flow: false,
    hasCheck: true,
  });
  expect(registry["log-info"]).toMatchObject({ primaryProperty: "message", readOnly: true, hasCheck: false });
  expect(registry.try.flow).toBe(true);
  expect(globalThis.shellLoads).toBe(0);
  expect((await registry["run-shell"].load()).name).toBe("RunShellAction");
  expect(globalThis.shellLoads).toBe(1);
  expect((await registry.return.load()).name).toBe("ReturnFlow");
  expect((await registry.powershell.load()).name).toBe("PowerShellAction");
});

test("schemas describe what an author writes, and validators report every mistake", async () => {
  const root = actionPackage(RICH);
  const registry = await registryOf(root);
  const { configSchema, validate } = registry["run-shell"];

  expect(configSchema).toMatchObject({ required: ["code"], additionalProperties: false });
  expect(configSchema.properties.code).toEqual({ type: "string", description: "The script." });
  expect(configSchema.properties.timeout.type).toEqual(["number", "string"]);
  expect(configSchema.properties.$ref).toEqual({ type: "string" });
  expect(JSON.stringify(configSchema)).not.toContain("#/definitions");
  expect(registry.try.configSchema.properties.catch.items.properties.steps.type).toBe("array");
  expect(registry.try.validate({ steps: [1], catch: [{ code: "X", steps: [] }], until: "{{x}}" })).toBe(true);
  expect(registry.return.configSchema).toEqual({});
  expect(registry.powershell.configSchema).toEqual({ type: "string" });
  expect(registry["log-info"].configSchema.properties.data).toEqual({ type: "string" });
  expect(registry["ai-log"].configSchema.properties.data).toEqual({ type: "number" });

  const tree = { children: [{ children: [] }] };
  expect(validate({ code: "x", description: "ab", pairs: [{ a: 1 }, { a: 2 }], tree })).toBe(true);
  expect(validate({ description: "😀", pairs: [{ a: 1 }, { a: 1 }], mode: "c", extra: 1 })).toBe(false);
  expect(validate.errors.map(({ keyword }) => keyword).sort()).toEqual([
    "additionalProperties",
    "enum",
    "minLength",
    "required",
    "uniqueItems",
  ]);
  expect(readFileSync(join(root, "src/generated/validators.ts"), "utf8")).not.toMatch(/require\(|import (?!type )/);
});

test.each([
  ["many actions", RICH],
  ["no actions", { "src/index.ts": "export {};" }],
])("the output for %s passes a strict compiler", async (_, files) => {
  const { file } = await generateRegistry({ root: actionPackage(files) });
  const options = { strict: true, noUnusedLocals: true, verbatimModuleSyntax: true, skipLibCheck: true, types: [] };
  const program = ts.createProgram([file], {
    ...options,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
  });

  const mistakes = ts.getPreEmitDiagnostics(program).filter((mistake) => mistake.file?.fileName.includes("generated"));

  expect(mistakes.map(({ messageText }) => messageText)).toEqual([]);
});

test("a config type in another file is found by its name, and a second run rewrites nothing", async () => {
  const root = actionPackage({
    "tsconfig.json": '\uFEFF{ // comment\r\n"compilerOptions": {"module": "nodenext"} }',
    "src/types.ts": "export type PingConfig = { host: string } | { port: number };",
    "src/ping.ts": `export class PingAction { static primaryProperty = "port"; ${EXECUTE} }`,
  });
  const registry = await registryOf(root);
  const file = join(root, "src/generated/action-registry.ts");
  const before = statSync(file).ino;

  await generateRegistry({ root });

  expect([{ host: "a" }, { port: 1 }, {}].map((config) => registry.ping.validate(config))).toEqual([true, true, false]);
  expect(statSync(file).ino).toBe(before);
});

describe("the build fails", () => {
  const action = (body) => ({
    "src/a.ts": `export interface AConfig { path: string }\nexport class AAction { ${body}; ${EXECUTE} }`,
  });

  test.each([
    [
      "a primary property that the config lacks",
      action('static primaryProperty = "paht"'),
      /AAction \(src.a.ts\).*"paht"/,
    ],
    ["a kind for a missing property", action('static properties = { "path.*.x": "path" }'), /"path\.\*\.x".*lacks/],
    ["an unknown kind", action('static properties = { path: "file" }'), /"file".*not a kind/],
    ["a static of the wrong type", action('static idempotent = "yes"'), /`idempotent` must be of type boolean/],
    ["a name with a space", action('static actionType = "a b"'), /"a b" cannot be/],
    [
      "two classes with one name",
      {
        ...action(""),
        "src/b.ts": `export type BConfig = string; export class BAction { static actionType = "a"; ${EXECUTE} }`,
      },
      /BAction.*"a" is taken by AAction/,
    ],
    ["no config type", { "src/a.ts": `export class AAction { ${EXECUTE} }` }, /no config type/],
    ["no method", { "src/a.ts": "export class AAction {}" }, /neither an `execute` nor a `run`/],
    [
      "a type from a missing package",
      {
        "src/a.ts": `import type { X } from "absent"; export interface AConfig { x: X } export class AAction { ${EXECUTE} }`,
      },
      /type X cannot be found/,
    ],
    ["a module that throws", action('static x = JSON.parse("{")'), /failed to load/],
    ["a syntax error", { "src/a.ts": "\nexport class {{" }, /src.a.ts:2/],
    ["a broken tsconfig.json", { ...action(""), "tsconfig.json": '{"extends": "./absent.json"}' }, /absent\.json/],
    [
      "an import of the registry by way of the index",
      {
        "src/index.ts": RICH["src/index.ts"],
        "src/shell.ts": `import "./index.js"; export class AAction { ${EXECUTE} }`,
      },
      /imports the generated registry, in index.ts/,
    ],
    ["no src folder", {}, /no src folder/],
  ])("for %s", async (_, files, message) => {
    const root = actionPackage(files);

    await expect(generateRegistry({ root })).rejects.toThrow(message);

    expect(existsSync(join(root, "src/generated"))).toBe(false);
  });
});

test("the command exits 0, or 1 with the cause and the fix and no stack trace", () => {
  const source = (primary) =>
    `export interface AConfig { path: string }\nexport class AAction { static primaryProperty = "${primary}"; ${EXECUTE} }`;
  const root = actionPackage({ "src/a.ts": source("path") });
  const jiti = join(dirname(createRequire(import.meta.url).resolve("jiti/package.json")), "lib/jiti-cli.mjs");
  const here = (path) => fileURLToPath(new URL(path, import.meta.url));
  const env = { JITI_ALIAS: JSON.stringify({ "@catalyst/definition": here("../../definition/src") }) };
  const run = () => spawnSync(process.execPath, [jiti, here("../src/main.ts")], { cwd: root, env, encoding: "utf8" });

  expect(run()).toMatchObject({ status: 0, stderr: "" });
  writeFileSync(join(root, "src/a.ts"), source("paht"));
  expect(run()).toMatchObject({
    status: 1,
    stderr: `catalyst-registry: AAction (src/a.ts): its \`primaryProperty\` names "paht", which its config lacks.\nDid you mean "path"?\n`,
  });
  expect(readFileSync(join(root, "src/generated/action-registry.ts"), "utf8")).toContain('primaryProperty: "path"');
});

test("the type of an effect's value becomes its shape, also through a generic base class", async () => {
  const root = actionPackage({
    "node_modules/@catalyst/definition/package.json":
      '{"type": "module", "exports": {".": "./src/index.ts", "./kit": "./src/kit.ts"}}',
    "src/actions.ts": `import type { PlaybookAction, PlaybookActionResult, UnusableValue } from "@catalyst/definition";
      interface Tree { name: string | UnusableValue; size?: number; children: Tree[]; tags: Record<string, boolean> }
      abstract class Base<T> implements PlaybookAction<{}> {
        async execute(): Promise<PlaybookActionResult<T>> { return {}; }
      }
      export class TreeAction extends Base<Tree | null> {}
      export class AnyAction extends Base<unknown> { static shapeOf() { return { type: "string" }; } }`,
  });
  const { tree, any } = await registryOf(root);
  expect(tree.resultSchema).toEqual({
    type: "object",
    additionalProperties: false,
    properties: {
      name: { type: "string" },
      size: { type: "number" },
      children: { type: "array", items: {} },
      tags: { type: "object", properties: {}, additionalProperties: { type: "boolean" } },
    },
  });
  expect([any.resultSchema, any.hasShapeOf]).toEqual([undefined, true]);
});
