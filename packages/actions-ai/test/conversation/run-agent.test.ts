import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { exampleIn, REPOSITORY, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test("a project's own agent hears of a failed gate, and a later step continues its conversation after a pause", async () => {
  const steps = [
    { name: "first", parrot: "Hello", gates: [{ bash: "test -e tried || { touch tried; echo Not yet; exit 1; }" }] },
    { checkpoint: "Go on?" },
    { name: "second", parrot: "Again", continue: "first" },
    { return: { first: "{{first}}", second: "{{second}}" } },
  ];
  const project = tempProject({
    ...exampleIn("docs/ai.md", ".xe/actions/parrot.mjs"),
    "p.yaml": JSON.stringify({ name: "p", steps }),
  });
  mkdirSync(project.path("node_modules/@catalyst"), { recursive: true });
  symlinkSync(join(REPOSITORY, "packages/actions-ai"), project.path("node_modules/@catalyst/actions-ai"));

  expect((await project.catalyst("run", "p.yaml", "--run-id", "r")).code).toBe(3);
  expect((await project.catalyst("approve", "r", "--json")).json.outputs).toEqual({
    first: expect.stringMatching(/^Turn 2: .*Not yet/s),
    second: "Turn 3: Again",
  });
});
