import { guidedProject, RUN } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { checkGates } from "../../src/gates/check.js";
import { parseGuided } from "../../src/parse/parse.js";
import { prepareDirectory } from "../../src/state/directory.js";
import { pendingStep, type RunState } from "../../src/state/state.js";

async function verdict(step: object, files: Record<string, string>, top: object = {}) {
  const project = guidedProject("", { "src/my code.txt": "1\n2\n", "template.md": "# T\n## A\nSay what.\n## B\n" });
  prepareDirectory(project.path(RUN));
  for (const [file, content] of Object.entries(files)) project.make(file, content);
  const value = { steps: [{ id: "s", ...step }], ...top };
  const { playbook } = await parseGuided("", "p.yml", async () => ({ value, locate: () => undefined }));
  const run = { playbook, runId: "r", directory: RUN, variables: playbook.variables, steps: { s: pendingStep() } };
  return (await checkGates(run as unknown as RunState, playbook.steps[0], project.root))
    .map(({ status }) => status)
    .join();
}

test.each([
  ["file_not_empty", "\uFEFF \r\n", "fail"],
  ["mermaid_valid", "---\ntitle: x\n---\n%% note\n```mermaid\ngraph TD\n", "pass"],
  ["mermaid_valid", "graphics are nice", "fail"],
  ["csv_has_rows", "\uFEFF\r\na;b\r\n\r\n1;2\r\n", "pass"],
  ["csv_has_rows", 'sep=,\n"two\nlines",b\n,\n\n', "fail"],
  ["template_complete", "# T\n## A\n不適用/無\n## B\n```sh\n# a comment\n```\n", "pass"],
  ["template_complete", "# T\n## A\nText\n## B\n<!-- fill in -->\n", "fail"],
  ["template_complete", "# T\n## A\n- TODO\n", "fail"],
  ["template_complete", "# T\n## A\n| a | b |\n|---|---|\n| | |\n", "fail"],
  ["spell_checked", "x", "confirm"],
])("%s on %j is %s", async (kind, content, expected) => {
  expect(await verdict({ validation: [{ [kind]: "{run_dir}/f" }] }, { f: content })).toBe(expected);
});

test("a known template's sections must all be there, and be rewritten", async () => {
  const step = { validation: [{ template_complete: "{run_dir}/f", template: "template.md" }] };
  const texts = ["# Mine\n## 1. A\nx\n## B\ny", "# T\n## A\nx", "# T\n## A\nSay what.\n## B\ny"];
  expect(await Promise.all(texts.map((f) => verdict(step, { f })))).toEqual(["pass", "fail", "fail"]);
});

test("a stub that nobody changed passes no gate", async () => {
  const validation = [
    { file_exists: "{run_dir}/RunSpec.md" },
    { file_not_empty: "{run_dir}/review/issues.md" },
    { directory_not_empty: "{run_dir}/review" },
  ];
  expect(await verdict({ validation }, { "review/issues.md": "\uFEFF# Issues\r\n\r\n" })).toBe("fail,fail,fail");
  expect(await verdict({ validation }, { "RunSpec.md": "Scope: all", "review/issues.md": "None." })).toBe(
    "pass,pass,pass",
  );
});

test("a compound gate holds by its flag or its folder, and an unknown flag needs evidence", async () => {
  const step = { validation: [{ condition: "no_io or directory_not_empty: {run_dir}/specs" }] };
  const flags = [undefined, { no_io: true }, { no_io: false }];
  expect(await Promise.all(flags.map((variables) => verdict(step, {}, { variables })))).toEqual([
    "confirm",
    "pass",
    "fail",
  ]);
  expect(await verdict(step, { "specs/a.md": "x" })).toBe("pass");
});

test("without validation, the paths and globs among the outputs are the gates", async () => {
  const outputs = ["docs/*.md (or .docx)", "{run_dir}/b.txt", "A summary for the user", "diagrams/"];
  expect(await verdict({ outputs }, { "docs/a.md": "x" })).toBe("pass,fail,fail");
});

test.each([
  ["| ID | Fact | Source |\n|---|---|---|\n", "fail,pass"],
  ["| F-1 | At 10:30 on localhost:80 | `file:src/my code.txt:1-2`, config:port:9 | 確 |", "pass,pass"],
  ["| F-1 | x | src/my code.txt:3 | 確 |", "fail,pass"],
  ["| F-1 | x | gone.txt:1 | 確 |", "fail,pass"],
  ["| F-1 | x | | 要确认 |\n| F-2 | x | | 確 |", "pass,pass"],
  ["| F-1 | x | | 要確認 |", "pass,fail"],
])("evidence %j is %s", async (rows, expected) => {
  const constraints = { evidence_required: true, max_uncertainty_ratio: 0.5 };
  expect(await verdict({}, { "evidence/s.md": rows }, { constraints })).toBe(expected);
});
