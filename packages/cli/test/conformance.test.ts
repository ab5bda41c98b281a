import { tempProject } from "@catalyst/test-support";
import { CASE_ENV, CASES, conform } from "@catalyst/test-support/conformance";
import { WAYS_IN } from "@catalyst/test-support/ways-in";
import { describe, test } from "vitest";

describe.each(Object.entries(WAYS_IN))("through %s", (_, open) => {
  test.each(CASES)("%s", async (name, expected) => {
    const project = tempProject({}, CASE_ENV);
    await conform(project, await open(project), name, expected);
  });
});
