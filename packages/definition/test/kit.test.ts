import { exampleIn, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const playbook = (program: string) =>
  JSON.stringify({
    name: "p",
    inputs: [{ string: "v" }],
    steps: [{ name: "said", awk: program }, { return: { said: "{{said.stdout}}" } }],
  });

test("a project's action binds values with the kit, which it need not install", async () => {
  const project = tempProject({
    ...exampleIn("packages/definition/README.md", ".xe/actions/awk.mjs"),
    "bound.yaml": playbook("BEGIN { print {{v}} }"),
    "raw.yaml": playbook("BEGIN { print ${{ raw(v) }} }"),
  });
  const value = '1; system("touch ran") "\\n $&';

  const { json } = await project.catalyst("run", "bound.yaml", "-i", `v=${value}`, "--json");
  expect([json.outputs, project.exists("ran")]).toEqual([{ said: `${value}\n` }, false]);
  expect((await project.catalyst("validate", "raw.yaml", "--json")).json.diagnostics).toMatchObject([
    { code: "RawValue", severity: "warning" },
  ]);
});
