import { tempProject } from "@catalyst/test-support";
import { mcpClient } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const FILES = {
  ".xe/actions/picky.mjs": `export class PickyAction {
    static check({ hint }) {
      return [{ severity: "warning", hint, code: "Unusual", message: "That is unusual." }];
    }
    async execute() { return {}; }
  }`,
  "hinted.yaml": "name: it\nsteps: [picky: {hint: true}]",
  "warned.yaml": "name: it\nsteps: [picky: {hint: false}]",
  "broken.yaml": "name: it\nsteps: [picky: {hint: true}, display: '{{nothing}}']",
};

test("a hint is shown by validate, and fails --strict only where the settings opt in", async () => {
  const project = tempProject(FILES);
  const strictly = async (playbook) => [
    (await project.catalyst("validate", playbook, "--strict")).code,
    (await (await mcpClient(project)).call("validate", { playbook, strict: true })).valid,
  ];
  expect((await project.catalyst("validate", "hinted.yaml")).stdout).toMatch(/hint Unusual.*no mistakes, 1 hint\./s);
  expect((await project.catalyst("validate", "hinted.yaml", "--json")).json.diagnostics).toMatchObject([
    { severity: "warning", hint: true },
  ]);
  expect([await strictly("hinted.yaml"), await strictly("warned.yaml")]).toEqual([
    [0, true],
    [2, false],
  ]);

  project.write(".xe/config.yaml", "validate: {hints: true}");
  expect([await strictly("hinted.yaml"), (await project.catalyst("validate", "hinted.yaml")).code]).toEqual([
    [2, false],
    0,
  ]);
  expect(await (await mcpClient(project)).call("validate", { playbook: "hinted.yaml" })).toMatchObject({
    valid: true,
    diagnostics: [{ hint: true }],
  });
});

test("a run shows warnings and no hints, also when it is refused", async () => {
  const project = tempProject(FILES);
  const shown = async (playbook) => (await project.catalyst("run", playbook, "--json")).output.includes("Unusual");
  expect([await shown("warned.yaml"), await shown("hinted.yaml"), await shown("broken.yaml")]).toEqual([
    true,
    false,
    false,
  ]);
  const { diagnostics } = await (await mcpClient(project)).call("run", { playbook: "broken.yaml" });
  expect(diagnostics.map(({ code }) => code)).toEqual(["UnknownVariable"]);
});
