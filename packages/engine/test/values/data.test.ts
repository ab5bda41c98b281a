import { join } from "node:path";
import { FileRunStore } from "@catalyst/persistence";
import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

test("a loop that gathers more than fits in one text names the limit, keeps its counts, and resumes", async () => {
  const store = new FileRunStore({ runsDir: join(tempProject({}).root, "runs") });
  const source = `steps:
  - { name: each, for-each: n, in: [1, 2, 3, 4, 5, 6, 7, 8, 9], steps: [large: {}] }
  - checkpoint: Go?
  - work: "{{each.completed}} done"
  - return: "{{each.results}}"`;
  const value = "x".repeat(30_000_000);
  const bench = workbench(source, { store }).add("large", { execute: async () => ({ value }) });
  expect((await bench.run()).status).toBe("paused");
  const { error } = await bench.approve();
  expect([bench.ran, error.code]).toEqual([["9 done"], "ValueTooLarge"]);
  expect(error.message).toContain("limit of 250 MB");
});
