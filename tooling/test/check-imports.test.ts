import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test.each([
  ["yaml", 'import { a } from "@catalyst/definition";', 0],
  ["cli", 'import { a } from "@catalyst/engine";', 0],
  ["yaml", 'import type { A } from "@catalyst/engine";', 1],
  ["yaml", 'await import("@catalyst/host/deep");', 1],
  ["yaml", 'export * from "../../engine/src/index.js";', 1],
  ["engine", 'import "node:fs";', 1],
  ["cli", 'import "@catalyst/definition/internal";', 0],
  ["cli", 'import "@catalyst/engine/internal";', 1],
])("in %s, %s exits %i", (name, source, code) => {
  const dependencies = { "@catalyst/definition": "workspace:*", "@catalyst/engine": "workspace:^" };
  const { root } = tempProject({
    [`${name}/src/index.ts`]: source,
    [`${name}/package.json`]: JSON.stringify({ dependencies }),
  });
  expect(spawnSync(process.execPath, [join(import.meta.dirname, "../check-imports.mjs"), root]).status).toBe(code);
});
