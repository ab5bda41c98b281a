import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { CLI, CORPUS, has, tempProject } from "@catalyst/test-support";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";

const SAVED = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "UTF-16": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "blank lines": (text) => `\n\n${text}\n\n`,
};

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

describe("a project", () => {
  const greet = `import { CatalystError } from "@catalyst/definition";
export class SayHelloAction {
  static readonly primaryProperty = "who";
  static readonly description = "Greets someone.";
  static readonly configSchema = { type: "object", properties: { who: { type: "string" } }, additionalProperties: false };
  async execute({ who }: { who: string }) {
    console.log("noise");
    if (who === "nobody") throw new CatalystError("There is nobody.", "Nobody");
    return { value: "Hello, " + who };
  }
}`;

  test("has its own actions, from .xe/actions and from packages", async () => {
    const project = tempProject({
      ".xe/actions/greet.ts": greet,
      ".xe/config.yaml": "actions: [shouting]",
      "node_modules/shouting/package.json":
        '{"name": "shouting", "type": "module", "exports": {".": {"import": "./main.js"}}}',
      "node_modules/shouting/main.js":
        "export class ShoutAction { async execute(text) { return { value: text.toUpperCase() }; } }",
      "it.yaml":
        "name: it\nsteps: [{name: a, say-hello: you}, {name: b, shout: '{{a}}'}, {try: [say-hello: nobody], catch: [{code: Nobody, steps: [return: '{{b}}']}]}]",
      "typo.yaml": "name: it\nsteps: [say-hello: {woh: you}]",
    });
    expect((await project.catalyst("run", "it.yaml", "--json")).json.outputs).toEqual({ result: "HELLO, YOU" });
    expect((await project.catalyst("validate", "typo.yaml")).stdout).toContain('Did you mean "who"?');
    expect((await project.catalyst("actions", "say-hello")).stdout).toContain("Greets someone.");

    const { stdout } = await project.catalyst("schema");
    const fits = new Ajv({ strict: false }).compile(JSON.parse(stdout));
    const everyKey = {
      name: "a",
      errorPolicy: "continue",
      when: "true",
      dependsOn: [],
      gates: [{ bash: "x" }],
      timeout: "1s",
      idempotent: true,
      secret: true,
      cwd: ".",
      budget: { usd: 1 },
    };
    expect(fits({ name: "it", secrets: ["A"], locks: ["b"], steps: [{ "say-hello": "you", ...everyKey }] })).toBe(true);
    expect(fits({ name: "it", steps: [{ "say-hello": { woh: "you" } }] })).toBe(false);
  });

  test.each([
    [{ ".xe/config.yaml": "limits:\n  calDepth: 3" }, /config\.yaml:2:3.*Did you mean "callDepth"/s],
    [{ ".xe/config.yaml": "limits: {callDepth: deep}" }, /config\.yaml:1:21.*must be integer/s],
    [{ ".xe/config.yaml": "actions: [not-installed]" }, /Install "not-installed"/],
    [{ ".xe/actions/bad.ts": "\n\nthrow new Error('on purpose');" }, /bad\.ts:3:.*on purpose/s],
  ])("%j is refused with its place", async (files, words) => {
    expect(await tempProject(files).catalyst("list")).toMatchObject({ code: 2, stderr: expect.stringMatching(words) });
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

  test("a limit can be raised", async () => {
    const project = tempProject({
      "it.yaml":
        "name: it\nsteps: [{function: f, inputs: [number: n], steps: [{f: '${{ n + 1 }}', when: n < 60}]}, f: 0]",
    });
    expect((await project.catalyst("run", "it.yaml")).code).toBe(1);
    project.write(".xe/config.yaml", "limits: {callDepth: 70}");
    expect((await project.catalyst("resume")).code).toBe(0);
  });

  test("init gives a playbook that runs, keeps the user's files, and is safe to repeat", async () => {
    const project = tempProject({ ".vscode/settings.json": '{\n  // mine\n  "editor.tabSize": 8,\n}\n' });
    await project.catalyst("init");
    expect(project.read(".vscode/settings.json")).toMatch(/\/\/ mine.*"editor.tabSize": 8.*playbook\.schema\.json/s);
    project.edit(".xe/playbooks/hello.yaml", "world", "again");
    expect((await project.catalyst("init", "--json")).json.written).toEqual([]);
    expect((await project.catalyst("run", "hello", "--json")).json.outputs).toEqual({ greeting: "Hello, again!" });
    expect((await project.catalyst("run", "hello", "--help")).stdout).toMatch(
      /who +string +default: again +Whom to greet/,
    );
    expect((await project.catalyst("list")).stdout).toMatch(/^hello +A first playbook/m);
    expect((await project.catalyst("doctor")).code).toBe(0);
    project.write(".xe/playbooks/needy.yaml", "name: needy\nsecrets: [NOT_SET]\nsteps: [display: x]");
    expect(await project.catalyst("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("NOT_SET") });
  });

  const completing = {
    bash: (line) => [
      "-c",
      `eval "$(catalyst completion bash)"; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _catalyst; echo "\${COMPREPLY[@]}"`,
    ],
    fish: (line) => ["-c", `catalyst completion fish | source; complete -C '${line}'`],
    zsh: (line) => [
      "-c",
      `compdef() { :; }; compadd() { print -l -- $found; }; eval "$(catalyst completion zsh)"; words=(${line}); CURRENT=$#words; _catalyst`,
    ],
  };
  for (const [shell, argsFor] of Object.entries(completing)) {
    test.skipIf(!has(shell))(`${shell} completes commands, flags, playbooks and inputs`, () => {
      const project = tempProject({
        "bin/catalyst": `#!/bin/sh\nexec node '${CLI}' "$@"\n`,
        ".xe/playbooks/ship.yaml": "name: ship\ninputs: [string: version]\nsteps: [display: x]",
      });
      chmodSync(project.path("bin/catalyst"), 0o755);
      const env = { ...project.env, PATH: `${project.path("bin")}:${process.env.PATH}` };
      const complete = (line) =>
        spawnSync(shell, argsFor(`catalyst ${line}`), { cwd: project.root, env, encoding: "utf8" }).stdout.trim();
      expect(["vali", "run --auto", "run sh", "run ship -i ve"].map(complete)).toEqual([
        "validate",
        "--autonomous",
        "ship",
        "version=",
      ]);
    });
  }
});
