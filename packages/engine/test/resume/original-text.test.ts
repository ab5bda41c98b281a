import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

// Release 0.1.0 wrote this journal. Its child's text has a reference to a secret in the place of each "prod".
const { files, events } = JSON.parse(
  readFileSync(new URL("../fixtures/rewritten-playbook-0.1.0.json", import.meta.url), "utf8"),
);

test.each([
  ["as it was", "prod", () => {}, ["deploy prod"]],
  ["with a secret that has changed", "test", () => {}, ["deploy prod"]],
  [
    "after an edit",
    "test",
    (bench) => bench.edit("steps:\n", "steps:\n  - work: first\n", "child"),
    ["first", "deploy prod"],
  ],
  ["without its file", "prod", (bench) => delete bench.files.child, ["deploy prod"]],
  ["without its file or the old secret", "test", (bench) => delete bench.files.child, ["deploy test"]],
])("a run whose playbook a release rewrote goes on %s, and repeats no step", async (_how, env, change, ran) => {
  const bench = workbench(files).add("vault", { execute: async () => ({ value: { env } }) });
  const writer = await bench.store.create({ runId: "r", startTime: 0 });
  for (const event of events) writer.append(event);
  await writer.close();
  change(bench);
  expect([(await bench.engine().answer("r", { decision: "approve" })).status, bench.ran]).toEqual(["completed", ran]);
});
