import { tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

test.each([
  ["file-read", { "file-read": ".xe/latin1.txt" }],
  ["json-read", { "json-read": ".xe/latin1.txt" }],
  ["get() in an expression", { "log-info": "${{ get('xe://latin1.txt') }}" }],
  ["get() in a script", { script: "return get('xe://latin1.txt')" }],
])("a file that is not UTF-8 gets the one refusal from %s", async (_way, step) => {
  const project = tempProject({
    ".xe/latin1.txt": Buffer.from('"café"', "latin1"),
    "p.yaml": JSON.stringify({ name: "p", steps: [step] }),
  });
  expect((await project.catalyst("run", "p.yaml", "--json")).json.error).toMatchObject({
    code: "FileInvalidEncoding",
    message: "Cannot read .xe/latin1.txt: it is not UTF-8 text.",
    guidance: expect.stringContaining("Save it as UTF-8"),
  });
});
