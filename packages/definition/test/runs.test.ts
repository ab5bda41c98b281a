import { expect, test } from "vitest";
import { wrapRuns } from "../src/index.js";

test("a layer passes on every call that it does not take itself", async () => {
  const names = ["run", "resume", "answer", "cancel", "status", "report", "list", "revision"];
  const inner = Object.fromEntries(names.map((name) => [name, async (first) => `${name} ${first}`]));
  const layer = wrapRuns(inner, {});
  for (const name of names) expect(await layer[name]("a")).toBe(`${name} a`);
  expect(await wrapRuns(inner, { cancel: async () => "own" }).cancel("a")).toBe("own");
  expect(await wrapRuns({ ...inner, revision: undefined }, {}).revision("a")).toBeUndefined();
});

test("a layer can be watched if what lies within can", async () => {
  const watch = async (options) => options;
  expect([await wrapRuns({ watch }, {}).watch({ archived: 1 }), await wrapRuns({}, {}).watch()]).toEqual([
    { archived: 1 },
    undefined,
  ]);
});
