import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

test("a sleep counts against a timeout, and a wait that pauses the run does not", async () => {
  expect((await workbench("steps: [{timeout: 50, try: [wait: 30s]}]").run()).error.code).toBe("StepTimeout");
  const bench = workbench("steps: [{timeout: 10s, try: [wait: 2m, work: a]}]");
  await bench.run();
  bench.clock.ahead = 180_000;
  expect((await bench.resume()).status).toBe("completed");
});

test.each([
  ["the run's", { main: "timeout: 50\nsteps: [safe: slow]\nfinally: [work: tidy]" }],
  [
    "a child's",
    {
      main: "steps: [{playbook: child, timeout: 1h}]",
      child: "timeout: 50\nsteps: [safe: slow]\nfinally: [work: tidy]",
    },
  ],
])("%s playbook times out, cleans up, and gets its time afresh on resume", async (_whose, files) => {
  const bench = workbench(files);
  bench.stuck.add("slow");
  expect([(await bench.run()).error.code, bench.ran]).toEqual(["StepTimeout", ["slow", "tidy"]]);
  bench.stuck.clear();
  expect((await bench.resume({ keep: true })).status).toBe("completed");
  expect(bench.ran.slice(2)).toEqual(["slow", "tidy"]);
});
