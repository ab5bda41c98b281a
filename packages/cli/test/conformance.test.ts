import { createCatalyst } from "@catalyst/cli";
import { git, tempProject } from "@catalyst/test-support";
import { CASE_ENV, CASES, conform } from "@catalyst/test-support/conformance";
import { OTHER_NAMES, RENAMED_FLOWS, renamed } from "@catalyst/test-support/renamed-flows";
import { WAYS_IN } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";

/** It is no case of the suite's file, since Temporal refuses it. */
const BEST_OF = {
  playbook: {
    steps: [
      {
        "best-of": ["long one", "short", "x"],
        score: "-candidate.length",
        steps: [{ bash: "echo {{candidate}} >> ran", gates: [{ bash: "! grep -q x ran" }] }],
      },
      { checkpoint: "Good?", pin: true },
    ],
  },
  then: [["approve"]],
  exits: [3, 0],
  ran: ["short"],
};
const LOCAL_CASES = [...CASES, ["best-of", BEST_OF]];
const WITH_BLOCKS = LOCAL_CASES.filter(
  ([, { playbook }]) => JSON.stringify(renamed(playbook)) !== JSON.stringify(playbook),
);

function projectFor(name, files = {}) {
  const project = tempProject(files, CASE_ENV);
  if (name === "best-of") git(project.root, "init");
  return project;
}

describe.each(Object.entries(WAYS_IN))("through %s", (_, open) => {
  test.each(LOCAL_CASES)("%s", async (name, expected) => {
    const project = projectFor(name);
    await conform(project, await open(project), name, expected);
  });

  test.each(WITH_BLOCKS)("%s, with each block flow under another name", async (name, expected) => {
    const project = projectFor(name, RENAMED_FLOWS);
    await conform(project, await open(project), name, { ...expected, playbook: renamed(expected.playbook) });
  });
});

test("every flow that has blocks is renamed, and is in a case", async () => {
  const { root, env } = tempProject();
  const { actions } = await createCatalyst({ root, env });
  expect(
    Object.keys(actions)
      .filter((name) => actions[name].blocks)
      .sort(),
  ).toEqual(Object.keys(OTHER_NAMES).sort());
  for (const name of Object.keys(OTHER_NAMES)) expect(JSON.stringify(WITH_BLOCKS)).toContain(`"${name}":`);
});
