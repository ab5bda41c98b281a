import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

test("a sleep counts against a timeout, and a wait that pauses the run does not", async () => {
  expect((await workbench("steps: [{timeout: 50, try: [wait: 30s]}]").run()).error.code).toBe("StepTimeout");
  const bench = workbench("steps: [{timeout: 10s, try: [wait: 2m, work: a]}]");
  await bench.run();
  bench.clock.ahead = 180_000;
  expect((await bench.resume()).status).toBe("completed");
});
