import { execFileSync } from "node:child_process";
import { tempProject } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";

const SAVED = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "UTF-16": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "blank lines": (text) => `\n\n${text}\n\n`,
};

describe("files as people save them", () => {
  const playbook =
    "name: it\ninputs: [string: version, boolean: dry-run]\nsteps:\n  - name: out\n    bash: |\n      printf '%s é' {{version}}\n      printf ' %s' {{dry-run}}\n  - return: '{{out.stdout}}'\n";
  const inputs = {
    "in.json": '{\n"version": "1.30",\n"dry-run": true\n}\n',
    "in.YAML": "version: 1.30\ndry-run: yes\n",
    ".env": '# note\nexport VERSION="1.30"\nDRY_RUN=True\n',
  };

  test.each(Object.entries(SAVED))("with %s they give the same result", async (_name, save) => {
    const files = { "it.yaml": playbook, ".xe/config.yaml": "limits:\n  callDepth: 9\n", ...inputs };
    const project = tempProject(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)])));
    const results = await Promise.all([
      ...Object.keys(inputs).map((name) => project.catalyst("run", "it.yaml", "--inputs", name, "--json")),
      project.start(["run", "it.yaml", "--inputs", "-", "--json"], { stdin: save(inputs[".env"]) }).ended,
    ]);
    expect(results.map(({ json }) => json.outputs.result)).toEqual(Array(4).fill("1.30 é true"));
  });

  test.each([
    [".env", "VERSION=1\noops\n", "Line 2"],
    ["in.json", '{"version": "1}', "in.json:1:"],
    ["in.yaml", "- a\n", "not a map"],
  ])("a broken %s names the cause", async (name, text, words) => {
    expect(
      await tempProject({ "it.yaml": playbook, [name]: text }).catalyst("run", "it.yaml", "--inputs", name),
    ).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });
});

describe("other forms", () => {
  test("the older form and JSON run, with their checkpoints and output files", async () => {
    const project = tempProject({
      ".xe/playbooks/old.yaml": `id: old
inputs: [{name: feature, type: string, transform: kebab-case}, {name: mode, type: enum, values: [a, b], default: a}]
steps:
  - {id: spec, type: sub-playbook, playbook: write, inputs: {to: "{{feature}}"}, checkpoint: true}
outputs: ["{{feature}}.md"]`,
      ".xe/playbooks/write.json": JSON.stringify({
        name: "write",
        inputs: [{ name: "to", type: "string" }],
        steps: [{ action: "file-write", config: { path: "{{to}}.md", content: "x" } }],
      }),
    });
    expect((await project.catalyst("run", "old", "-i", "feature=Big Thing", "--run-id", "r")).code).toBe(3);
    execFileSync("mv", ["big-thing.md", "aside"], { cwd: project.root });
    expect((await project.catalyst("approve", "r", "--json")).json.error.code).toBe("GateFailed");
    execFileSync("mv", ["aside", "big-thing.md"], { cwd: project.root });
    expect((await project.catalyst("resume")).code).toBe(0);
  });

  test("a TypeScript module can export a typed playbook, whose mistakes are found", async () => {
    const source = `import type { Playbook } from "@catalyst/definition";
export default { name: "typed", steps: [{ name: "a", action: "bash", config: { code: "echo hi" } }, { action: "return", config: "{{a.stdout}}" }] } satisfies Playbook;`;
    const project = tempProject({
      ".xe/playbooks/typed.ts": source,
      "wrong.mjs": 'export default { steps: [{ action: "bsah" }] };',
      "broken.ts": "\nexport default {{;",
    });
    expect((await project.catalyst("run", "typed", "--json")).json.outputs).toEqual({ result: "hi\n" });
    const { diagnostics } = (await project.catalyst("validate", "wrong.mjs", "broken.ts", "--json")).json;
    expect(diagnostics).toMatchObject([{ code: "UnknownAction" }, { code: "ModuleFailed", line: 2 }]);
  });

  test("a playbook written as code resumes with what it read, binds values, and stops if its calls change", async () => {
    const project = tempProject({
      "note.txt": "$(first)",
      "code.ts": `import type { CodePlaybookContext } from "@catalyst/definition";
export const inputs = [{ name: "n", type: "number", default: 2 }];
export async function execute({ n }: { n: number }, context: CodePlaybookContext) {
  const note = await context.readFile("note.txt");
  for (let i = 0; i < n; i++) await context.step("say", "bash", context.code\`echo \${note} \${i} >> log\`);
  await context.step("ask", "checkpoint", "Go?");
  return { note };
}`,
    });
    expect((await project.catalyst("run", "code.ts", "--run-id", "r")).code).toBe(3);
    project.write("note.txt", "second");
    project.edit("code.ts", "echo", "printf");
    expect((await project.catalyst("approve", "r", "--json")).json.error.code).toBe("NondeterministicPlaybook");
    project.edit("code.ts", "printf", "echo");
    expect((await project.catalyst("resume", "--json")).json.outputs).toEqual({ note: "$(first)" });
    expect(project.lines("log")).toEqual(["$(first) 0", "$(first) 1"]);
  });
});
