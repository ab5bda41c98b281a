import { guidedProject, RUN } from "@catalyst/test-support";
import { parseData } from "@catalyst/yaml/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGuided } from "../../src/parse/parse.js";

const parse = (text: string, file: string) => parseGuided(text, file, async (source) => parseData(source, { file }));

const YAML = `name: Survey
goal: Know the code.
variables: {scope: all, kinds: [db]}
steps:
  - id: look-around
    goal: Read it
    actions:
      - For each module:
        - Read it
      - "Note: be brief"
    outputs: [a.md, "b/*.md (one, or more)"]
    routing: reader
  - id: step_2
    goal: Sum up
    depends_on: [look-around]
    condition: db in kinds or scope == 'all'
    exit_criteria: [It is short]
    validation:
      - file_exists: "{run_dir}/sum.md"
      - manual: Ask someone
`;

const MARKDOWN = `# Survey

## Purpose
Know the code.

## Variables
- scope: all
- kinds: ["db"]

## Step: look-around — Read it
**Actions**:
- For each module:
  - Read it
- Note: be brief
**Outputs**: a.md, b/*.md (one, or more)
**Suggested routing**: reader
---

## Step 2: Sum up
**Depends on**: look-around
**Condition**: \`db in kinds or scope == 'all'\`
**Exit criteria**:
- It is short
**Validation**:
- file_exists: "{run_dir}/sum.md"
- Ask someone

## Notes
\`\`\`
## Step 9: Only an example
\`\`\`
`;

test.each([
  ["plain", (text: string) => text],
  ["other dashes", (text: string) => text.replace(" — ", " - ").replace("Step 2:", "Step 2 –")],
  [
    "capitals, with the colon inside",
    (text: string) =>
      text.replace(/\*\*(.*?)\*\*:/g, (_, label) => `**${label.toUpperCase()}:**`).replaceAll("## Step", "## STEP"),
  ],
  ["with no-break spaces", (text: string) => text.replaceAll(" ", "\u00a0")],
  ["with no space after the marks", (text: string) => text.replace("## Step 2", "##Step 2")],
  ["blank lines and trailing spaces", (text: string) => text.replaceAll("\n", "  \n\n")],
  ["stars and tabs", (text: string) => text.replace(/^( *)- /gm, (_, indent) => `${indent && "\t"}* `)],
])("Markdown written %s gives the steps of the YAML form", async (_how, rewrite) => {
  expect(await parse(rewrite(MARKDOWN), "p.md")).toEqual(await parse(YAML, "p.yml"));
});

test.each([
  ["p.md", MARKDOWN],
  ["p.yml", YAML],
])("%s saved with a BOM, CRLF or as UTF-16 is the same playbook", async (name, text) => {
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const bytes of [Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
    const project = guidedProject(bytes, {}, {}, name);
    await project.guide();
    expect(JSON.parse(project.read(`${RUN}/playbook_parsed.json`))).toEqual((await parse(text, name)).playbook);
  }
});

test("every mistake is listed with its line", async () => {
  const text =
    "version: 9\nsteps:\n  - {id: a, depends_on: [b]}\n  - {id: b, depends_on: [a, x]}\n  - {id: ../c, depend_on: [a]}\n";
  const { diagnostics } = await parse(text, "p.yml").catch((error) => error);
  expect(diagnostics.map(({ line, code }: { line: number; code: string }) => `${line} ${code}`).sort()).toEqual([
    "1 UnknownVersion",
    "3 DependencyCycle",
    "4 UnknownStep",
    "5 InvalidStepId",
    "5 UnknownKey",
  ]);
});

test("whatever is done to a file, it gives a playbook or a list of mistakes", async () => {
  const pieces = fc.constantFrom(
    "",
    "\n",
    "- ",
    ": ",
    "**",
    "[",
    "null",
    "{a: [1]}",
    "## Step: ",
    "__proto__",
    "\t",
    "```",
  );
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(30), pieces), { maxLength: 5 });
  const property = fc.asyncProperty(fc.boolean(), cuts, async (isYaml, edits) => {
    let text = isYaml ? YAML : MARKDOWN;
    for (const [at, length, piece] of edits)
      text = text.slice(0, at % text.length) + piece + text.slice((at % text.length) + length);
    const result = await parse(text, isYaml ? "p.yml" : "p.md").catch((error) => error);
    expect((result.playbook?.steps ?? result.diagnostics).length).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 8, numRuns: 300 });
});
