import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, tempProject } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";

describe("validate", () => {
  test("shows the place, the marked line and the fix", async () => {
    const project = tempProject({
      ".xe/playbooks/release.yaml":
        "name: release\ninputs: [string: version]\nsteps:\n  - bash: git tag v{{verison}}\n",
    });
    const { code, stdout } = await project.catalyst("validate");
    expect(code).toBe(2);
    expect(stdout).toContain(`.xe/playbooks/release.yaml:4:22  UnknownVariable
  4 |   - bash: git tag v{{verison}}
    |                      ^^^^^^^
  No input or earlier step is named "verison". Did you mean "version"?`);
    const place = {
      file: ".xe/playbooks/release.yaml",
      line: 4,
      column: 22,
      severity: "error",
      code: "UnknownVariable",
    };
    expect((await project.catalyst("validate", "release", "--json")).json).toEqual({
      diagnostics: [{ ...place, message: expect.any(String) }],
    });
  });

  test("files that are empty, unquoted, tabbed or repeat a key each get a position, and no stack trace", async () => {
    const sources = [
      "",
      "name: a\nsteps:\n",
      "name: a\nsteps:\n  -\n",
      "name: a\nsteps:\n\t- bash: x\n",
      "name: a\nname: b\nsteps: [display: x]",
      "name: a\ninputs: [string: tool]\nsteps:\n  - bash: {{tool}} version\n",
    ];
    const project = tempProject(Object.fromEntries(sources.map((source, at) => [`.xe/playbooks/${at}.yaml`, source])));
    const { json, stderr } = await project.catalyst("validate", "--json");
    const errors = json.diagnostics.filter(({ severity }) => severity === "error");
    expect(errors.map(({ file, line }) => `${file.slice(-6)}:${line}`)).toEqual([
      "0.yaml:1",
      "1.yaml:2",
      "2.yaml:3",
      "3.yaml:3",
      "4.yaml:2",
      "5.yaml:4",
    ]);
    expect(errors[5].message).toMatch(/["']\{\{tool\}\} version["']/);
    expect(stderr).toBe("");
  });

  test("a child's syntax error is reported with its own file and line, never as not found", async () => {
    const project = tempProject({
      "a.yaml": "name: a\nsteps: [bash: touch ran, playbook: ./b.yaml]",
      "b.yaml": "name: b\nsteps:\n  - bash: x\n   cwd: y\n",
    });
    const { code, stderr } = await project.catalyst("run", "a.yaml");
    expect([code, project.exists("ran")]).toEqual([2, false]);
    expect(stderr).toMatch(/^b\.yaml:4:/);
  });

  test.skipIf(!existsSync(CORPUS))(
    "the original loader's files load, given a custom action, and the invalid one is refused",
    async () => {
      const project = tempProject({
        ".xe/actions/custom-action.mjs":
          "export default { async execute(config) { console.log(JSON.stringify(config)); return {}; } };",
      });
      const file = (name) => join(CORPUS, "catalyst", "loader", `${name}.yaml`);
      expect(
        (await project.catalyst("validate", ...["valid-minimal", "valid-complete", "edge-cases"].map(file))).code,
      ).toBe(0);
      expect((await project.catalyst("validate", file("invalid-schema"))).code).toBe(2);
      expect((await project.catalyst("run", file("edge-cases"))).stdout).toContain(
        '{"objectProp":"from object","conflictProp":"additional wins","extraProp":"additional"}',
      );
    },
  );
});

test("a check that only builds a pattern survives bundling", async () => {
  const project = tempProject({
    "it.yaml": "name: it\ninputs: [{string: a, validation: [regex: '(']}]\nsteps: [display: '{{a}}']",
  });
  expect(await project.catalyst("validate", "it.yaml")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("InvalidRegex"),
  });
});
