import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { apiBreaks } from "./api-breaks.js";
import { HERE, releases } from "./play.mjs";

/** Catalyst makes these, and programs only read them. */
const onlyRead = [
  "ActionHarness",
  "Catalyst",
  "CodePlaybookContext",
  "EngineEvent",
  "FlowContext",
  "RunReport",
  "StepReport",
];
/** Programs make these, and only Catalyst reads them. */
const onlyWritten = ["CatalystOptions", "EngineOptions", "McpOptions", "NodeHostOptions", "WorkerOptions"];

test.each(releases())("every name and signature of %s is still there", (release) => {
  const folder = join(HERE, release, "api");
  const names = readdirSync(folder).map((file) => file.replace(/\.md$/, ""));
  const by = (value: (name: string) => string) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const declarations = (name: string) =>
    name.endsWith("-kit") ? `${name.slice(0, -4)}/dist/kit` : `${name}/dist/index`;
  const breaks = apiBreaks({
    reports: by((name) => readFileSync(join(folder, `${name}.md`), "utf8")),
    entries: by((name) => join(REPOSITORY, "packages", `${declarations(name)}.d.ts`)),
    onlyRead,
    onlyWritten,
  });
  expect(breaks).toEqual([]);
});

test("the comparison names each kind of break, and lets additions pass", () => {
  const cases = [
    ["function gone(): void;", "", "gone is gone."],
    ["function narrowed(a: string | number): void;", "function narrowed(a: string): void;", "narrowed was"],
    ["function demands(): void;", "function demands(a: string): void;", "demands was"],
    ["function vaguer(): string;", "function vaguer(): string | undefined;", "vaguer was"],
    ["function option(o: { a?: 1; b?: 1 }): void;", "function option(o: { a?: 1 }): void;", "option(1).b is gone."],
    ["function shorter(a: 1, b?: 1): void;", "function shorter(a: 1): void;", "shorter(2) is gone."],
    ["interface Lost { a?: 1; b?: 1 }", "interface Lost { a?: 1 }", "Lost.b is gone."],
    ["interface Needs { a: 1 }", "interface Needs { a: 1; b: 1 }", "Needs.b is new"],
    ["interface Maybe { a: 1 }", "interface Maybe { a?: 1 }", "Maybe.a was"],
    ["interface Generic<T> { get(): T }", "interface Generic<T> { get(): T[] }", "Generic.get was"],
    ["class Method { go(a: 1 | 2): void; }", "class Method { go(a: 1): void; }", "Method.go was"],
    ["class Made { constructor(a: 1 | 2); }", "class Made { constructor(a: 1); }", "Made was"],
    ["class Erased { constructor(); }", "interface Erased {}", "Erased is no longer a value."],
    ["type Fewer = 1 | 2 | 3;", "type Fewer = 1 | 2;", "Fewer was"],
    ["type More = 1 | 2;", "type More = 1 | 2 | 3;"],
    ["function wider(a: 1): More;", "function wider(a: 1 | 2, b?: 1): More;"],
    ["interface Grown { a: More }", "interface Grown { a: More; b?: 1 }"],
    ["interface Given { a: 1 }", "interface Given { a: 1; b: 1 }"],
  ];
  const names = cases.map(([was]) => `\`${/ (\w+)/.exec(was)[1]}\``);
  const today = cases.map(([, now]) => now && `export declare ${now}`).join("\n");
  const breaks = apiBreaks({
    reports: { it: `${names.join(", ")}\n\n\`\`\`ts\n${cases.map(([was]) => was).join("\n")}\n\`\`\`` },
    entries: { it: join(scratchFolder({ "index.d.ts": today }), "index.d.ts") },
    onlyRead: ["Given"],
  });
  expect(breaks).toEqual(cases.flatMap(([, , found]) => (found ? expect.stringContaining(`it: ${found}`) : [])));
});
