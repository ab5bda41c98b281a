import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { cyclesAcrossFolders } from "../import-cycles.mjs";

/** What the check says of one package with these sources. */
function faultsOf(name: string, sources: Record<string, string>, dependencies = {}) {
  const files = Object.entries(sources).map(([file, text]) => [`${name}/src/${file}`, text]);
  const root = scratchFolder({
    ...Object.fromEntries(files),
    [`${name}/package.json`]: JSON.stringify({ dependencies }),
  });
  const script = join(import.meta.dirname, "../check-imports.mjs");
  const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: "utf8" });
  expect(status).toBe(stderr === "" ? 0 : 1);
  return stderr.split("\n").filter(Boolean);
}

test("a package imports only the public entries of definition, and takes any later version of it", () => {
  const source = `import "@catalyst/definition"; import "@catalyst/definition/kit"; import "@catalyst/definition/internal";
    import type { A } from "@catalyst/yaml"; await import("@catalyst/host/deep"); export * from "../../yaml/src/index.js";
    import "node:fs"; import "path";`;
  expect(faultsOf("engine", { "index.ts": source }, { "@catalyst/definition": "workspace:*", ajv: "8.0.0" })).toEqual([
    'engine depends on @catalyst/definition as "workspace:*". Write "workspace:^".',
    'engine/src/index.ts imports "@catalyst/definition/internal", which is not public.',
    'engine/src/index.ts imports "@catalyst/yaml", which is a sibling package.',
    'engine/src/index.ts imports "@catalyst/host/deep", which is a sibling package.',
    'engine/src/index.ts imports "../../yaml/src/index.js", which is outside its package.',
    'engine/src/index.ts imports "node:fs", which is a module of Node\'s.',
    'engine/src/index.ts imports "path", which is a module of Node\'s.',
  ]);
});

test("cli may pin a sibling, and must to use its internals", () => {
  const dependencies = { "@catalyst/engine": "workspace:*", "@catalyst/yaml": "workspace:^" };
  const source = 'import "@catalyst/engine/internal"; import "@catalyst/yaml";';
  expect(faultsOf("cli", { "index.ts": source }, dependencies)).toEqual([]);
  expect(faultsOf("cli", { "index.ts": 'import "@catalyst/yaml/internal";' }, dependencies)).toEqual([
    expect.stringContaining("not pinned"),
  ]);
});

test("a cycle is found through types and late imports too, and is shown with its files", () => {
  const sources = {
    "check/a.ts": 'import type { B } from "../walk/b.js";',
    "walk/c.ts": 'await import("../check/d.js");',
  };
  expect(faultsOf("engine", sources)).toEqual([
    "engine has a cycle across folders:",
    "  check/a.ts imports walk/b.ts",
    "  walk/c.ts imports check/d.ts",
  ]);
});

test.each([
  ["within one folder", "a/1>a/2 a/2>a/1 x>y y>x", 0],
  ["from the top through a folder to another file at the top", "index>a/1 a/1>shared", 0],
  ["between a file and a folder beside it", "x>a/1 a/2>x", 1],
  ["through three folders", "a/1>b/1 b/2>c/1 c/2>a/2", 1],
  ["between folders within a folder", "a/b/1>a/c/1 a/c/2>a/b/2", 1],
  ["in two places", "a/1>b/1 b/1>a/1 c/1>d/1 d/1>c/1", 2],
])("imports %s, as in %s, make %i cycles across folders", (_where, imports, count) => {
  const pairs = imports.split(" ").map((pair) => pair.split(">"));
  expect(cyclesAcrossFolders(pairs.map(([from, to]) => ({ from, to })))).toHaveLength(count);
});
