import { createCatalyst } from "@catalyst/cli";
import { tempProject } from "@catalyst/test-support";
import { CASE_ENV, CASES, conform } from "@catalyst/test-support/conformance";
import { OTHER_NAMES, RENAMED_FLOWS, renamed } from "@catalyst/test-support/renamed-flows";
import { WAYS_IN } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";

const WITH_BLOCKS = CASES.filter(([, { playbook }]) => JSON.stringify(renamed(playbook)) !== JSON.stringify(playbook));

describe.each(Object.entries(WAYS_IN))("through %s", (_, open) => {
  test.each(CASES)("%s", async (name, expected) => {
    const project = tempProject({}, CASE_ENV);
    await conform(project, await open(project), name, expected);
  });

  test.each(WITH_BLOCKS)("%s, with each block flow under another name", async (name, expected) => {
    const project = tempProject(RENAMED_FLOWS, CASE_ENV);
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
