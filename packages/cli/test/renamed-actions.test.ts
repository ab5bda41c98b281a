import { tempProject } from "@catalyst/test-support";
import { RENAMED_FLOWS, renamed } from "@catalyst/test-support/renamed-flows";
import { expect, test } from "vitest";

const PLAYBOOK = {
  name: "it",
  steps: [
    { name: "unused", function: "f", steps: [{ name: "a", display: "a" }] },
    {
      name: "both",
      parallel: [
        { name: "b", display: "b" },
        { name: "c", display: "c" },
      ],
    },
    { name: "none", "for-each": "n", in: "${{ [] }}", steps: [{ name: "d", display: "d" }] },
    { name: "yes", if: "1 == 1", then: [{ name: "e", display: "e" }] },
    {
      name: "safe",
      try: [{ name: "g", display: "g" }],
      catch: [{ code: "Never", steps: [{ name: "h", display: "h" }] }],
    },
  ],
};

test("the graph and the branches that no test took do not depend on a flow's name", async () => {
  const seen = async (playbook) => {
    const project = tempProject({
      ...RENAMED_FLOWS,
      "it.yaml": JSON.stringify(playbook),
      "it.test.yaml": "tests: [{name: runs, expect: {status: completed}}]",
    });
    const { stdout: graph } = await project.catalyst("graph", "it.yaml");
    const { json } = await project.catalyst("test", "--json");
    return {
      arrows: graph.match(/n\d+ --> n\d+/g),
      passed: json.passed,
      untaken: json.untaken.map(({ label }) => label),
    };
  };
  const usual = await seen(PLAYBOOK);
  expect(usual).toMatchObject({
    passed: 1,
    untaken: ["unused: its steps", "none: its steps", "yes: when it is false", "safe: catch Never"],
  });
  expect(usual.arrows).toHaveLength(4);
  expect(await seen(renamed(PLAYBOOK))).toEqual(usual);
});

test("progress leaves out the steps of an action that says it is quiet, and no others", async () => {
  const project = tempProject({
    ".xe/actions/own.mjs": `
      export class WhisperAction { static quiet = true; async execute() { return {}; } }
      export class LogShipmentAction { async execute() { return {}; } }`,
    "it.yaml": "name: it\nsteps: [{name: a, whisper: x}, {name: b, log-shipment: x}, {name: c, log-info: x}]",
  });
  expect((await project.catalyst("run", "it.yaml")).stderr.match(/^> .*/gm)).toEqual(["> b"]);
});
