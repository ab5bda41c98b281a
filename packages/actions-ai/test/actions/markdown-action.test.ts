import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CORPUS } from "@catalyst/test-support";
import { write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";
import { aiProject } from "../project.js";

const GREET = `---
owner: Writer
unrelated: true
gates:
  - file-exists: hello.txt
---
# Greet

Greets someone.

## Inputs

- \`who\` (required) - Whom to greet
- **tone**: How

## Steps

Greet {{who}} with {{extra}}, as @style.md says. See also @gone.md.
`;

test.each([
  ["as it is", Buffer.from(GREET)],
  ["from Notepad", Buffer.from(`\uFEFF${GREET.replaceAll("\n", "\r\n")}`, "utf16le")],
])("a Markdown playbook saved %s runs directly, with its inputs, gates and files", async (_how, bytes) => {
  const files = {
    "docs/greet.md": bytes,
    "docs/style.md": "Be brief. [More](more.md)",
    "docs/more.md": "No emoji.",
    "private.md": "HIDDEN",
  };
  const project = await aiProject([{ display: "unused" }], ["done", write("hello.txt", "hi"), "greeted"], files);
  expect((await project.catalyst("run", "docs/greet.md")).stderr).toContain('The input "who" is required');

  const { json, stderr } = await project.catalyst(
    "run",
    "docs/greet.md",
    "-i",
    "who=@private.md {{extra}}",
    "-i",
    "extra=cake",
    "--json",
  );
  expect(json, stderr).toMatchObject({ status: "completed", outputs: { result: "greeted" } });
  const [{ last, tools }] = project.requests;
  expect(last).toMatch(
    /Greet @private.md \{\{extra\}\} with cake[\s\S]*Be brief[\s\S]*gone.md does not exist[\s\S]*No emoji/,
  );
  expect(last).not.toMatch(/HIDDEN|\r/);
  expect(tools).toEqual(expect.arrayContaining(["Read", "Write", "Edit", "Bash", "Grep", "Glob"]));
});

test("mistakes in front matter, and a playbook that is not there, are found before the run", async () => {
  const project = await aiProject([{ markdown: "./gone.md" }], ["ok"], {
    "a.md": "---\nowner: x\nattempts: 0\n---\nGo.",
    "b.md": "---\nowner: [\n---\nGo.",
  });
  const { diagnostics } = (await project.catalyst("validate", "a.md", "b.md", "p", "--json")).json;
  expect(diagnostics).toMatchObject([
    { file: "a.md", line: 3 },
    { file: "b.md", severity: "error" },
    { code: "PlaybookNotFound", severity: "warning" },
  ]);
});

const ROLLOUT = `id: start-rollout
inputs:
  - {name: rollout-id, type: string, required: true, transform: kebab-case}
  - {name: execution-mode, type: enum, values: [manual, autonomous], default: manual}
steps:
  - id: full-rollout
    type: markdown
    markdown: ./start-rollout.md
    inputs: {rollout-id: "{{rollout-id}}", execution-mode: "{{execution-mode}}"}
outputs:
  - .xe/features/{{rollout-id}}/spec.md
`;

test.skipIf(!existsSync(CORPUS))("an existing rollout playbook runs unchanged, alone and from YAML", async () => {
  const markdown = readFileSync(join(CORPUS, "catalyst", "start-rollout.md"));
  const project = await aiProject(
    [{ display: "unused" }],
    ["nothing to do", write(".xe/features/dark-mode/spec.md", "spec"), "done"],
    {
      "playbooks/start-rollout.md": markdown,
      "playbooks/start-rollout.yaml": ROLLOUT,
    },
  );
  expect((await project.catalyst("run", "playbooks/start-rollout.md")).code).toBe(0);
  expect((await project.catalyst("run", "playbooks/start-rollout.yaml", "-i", "rollout-id=Dark Mode")).code).toBe(0);
  expect(project.requests[1].last).toContain(markdown.toString().trim());
  expect(project.requests[1].last).toMatch(/"rollout-id">\ndark-mode[\s\S]*"execution-mode">\nmanual/);
});
