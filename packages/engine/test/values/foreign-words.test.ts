import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const check = (main) =>
  workbench({ main }, { actions: [bash] })
    .engine()
    .validate("main");

test.each([
  ["steps: [set: {a: 1}]", '"var"'],
  ["steps: [{while: x, steps: [bash: a]}]", '"loop"'],
  ["steps: [run: make]", '"bash"'],
  ["inputs: [{string: a, enum: [a]}]\nsteps: [bash: a]", '"allowed"'],
  ["on: push\nsteps: [bash: a]", '"triggers"'],
  ["on-failure: [bash: a]\nsteps: [bash: a]", '"catch"'],
  ["concurrency: deploy\nsteps: [bash: a]", '"locks"'],
  ["steps: [{bash: a, retries: 3}]", "retryCount: 3"],
  ["steps: [{bash: a, continue-on-error: true}]", "errorPolicy: Continue"],
  ["steps: [{bash: a, if: x}]", '"when"'],
  ["steps: [{try: [bash: a], catch: [bash: b]}]", "catch: [{steps:"],
])("%j is refused with our word", async (source, ours) => {
  expect(await check(source)).toContainEqual(
    expect.objectContaining({ severity: "error", guidance: expect.stringContaining(ours) }),
  );
});

test("a number that loses its zeros gets a hint, which hides no other mistake", async () => {
  const found = await check(`steps:
  - {for-each: v, in: [3.9, 3.10, "3.20", 10], steps: [bash: a]}
  - {var: id, value: 012345678901}
  - {wait: 1.0}
  - display: "{{nothing}}"`);
  expect(found.map(({ code, hint, line }) => [code, hint, line])).toEqual([
    ["NumberLosesZeros", true, 2],
    ["NumberLosesZeros", true, 3],
    ["UnknownVariable", undefined, 5],
  ]);
  expect(found[0].guidance).toContain('"3.10"');
});
