import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, tempProject, until, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";

const playbook = (source: string, files = {}) => tempProject({ "it.yaml": `name: it\n${source}`, ...files });
const slowTrap = (name: string) => `"trap 'sleep 3; touch ${name}; exit 1' TERM; sleep 600 & touch ready; wait"`;

test("after a timeout a trap has ten seconds, or the grace of its step or of one around it", async () => {
  const project = playbook(`
defaults: {bash: {timeout: 2s, errorPolicy: Continue}}
steps:
  - parallel:
      - bash: ${slowTrap("default")}
      - {bash: ${slowTrap("own")}, grace: 100}
      - grace: "\${{ 50 * 2 }}"
        parallel:
          - bash: ${slowTrap("outer")}
          - {action: bash, config: {code: ${slowTrap("inner")}, grace: 1m}}`);
  expect((await project.catalyst("run", "it.yaml")).code).toBe(0);
  expect(["default", "own", "outer", "inner"].filter(project.exists)).toEqual(["default", "inner"]);
});

test.each([
  ["SIGINT", "INT"],
  ["SIGINT", "TERM"],
  ["SIGINT", "EXIT"],
  ["SIGTERM", "TERM"],
  ["SIGHUP", "EXIT"],
] as const)("%s runs a script's trap on %s", async (signal, trap) => {
  const script = `trap 'echo cleaned >> log; exit 1' ${trap}; touch ready; while :; do sleep 0.1; done`;
  const project = playbook(`steps: [{bash: "${script}"}]`);
  const run = project.start(["run", "it.yaml", "--json"]);
  await until(() => project.exists("ready"), "the step");
  run.child.kill(signal);
  expect([(await run.ended).json.status, project.lines("log")]).toEqual(["interrupted", ["cleaned"]]);
});

test("what a crash left running gets its step's grace from the resume", async () => {
  const project = playbook(`steps: [{bash: ${slowTrap("cleaned")}, grace: 100}]`);
  const run = project.start(["run", "it.yaml"]);
  await until(() => project.exists("ready"), "the step");
  run.child.kill("SIGKILL");
  await run.ended;
  expect((await project.catalyst("resume", "--json")).json.status).toBe("paused");
  expect(project.exists("cleaned")).toBe(false);
});

test("a stopped step takes with it what its earlier programs left, but not another step's server", async () => {
  const action = `export default class { async execute(_, { spawn }) {
    await spawn("sh", ["-c", "sleep 600 & echo $! > left"]);
    await spawn("sleep", ["600"]);
  } }`;
  const project = playbook('steps: [{bash: "sleep 600 & echo $! > server"}, {twice: ~, timeout: 2s}]', {
    ".xe/actions/twice.mjs": action,
  });
  expect((await project.catalyst("run", "it.yaml", "--json")).json.error.code).toBe("StepTimeout");
  const [left, server] = ["left", "server"].map((file) => Number(project.read(file)));
  expect([isAlive(left), isAlive(server)]).toEqual([false, true]);
  process.kill(server);
});

test("a wrong grace is found before the run, and the new keys take no name from a project", async () => {
  const wrong = playbook("steps: [{bash: touch ran}, {bash: make, grace: soon}]");
  expect([(await wrong.catalyst("run", "it.yaml")).output, wrong.exists("ran")]).toEqual([
    expect.stringContaining("not a duration"),
    false,
  ]);
  const project = playbook(
    `steps:
  - {function: greet, inputs: [{string: grace}], steps: [{return: "{{grace}}"}]}
  - {name: called, greet: ~, grace: amazing}
  - {name: seen, echo: ~, grace: period, interactive: sometimes}
  - return: {called: "{{called}}", seen: "{{seen}}"}`,
    { ".xe/actions/echo.mjs": "export default class { async execute(value) { return { value }; } }" },
  );
  expect((await project.catalyst("run", "it.yaml", "--json")).json.outputs).toEqual({
    called: { result: "amazing" },
    seen: { grace: "period", interactive: "sometimes" },
  });
});

test("with no terminal, an interactive step runs like any other", async () => {
  const project = playbook(
    "steps: [{name: a, bash: 'cat; echo out', interactive: true}, {return: {a: '{{a.stdout}}'}}]",
  );
  const { json } = await project.start(["run", "it.yaml", "--json"], { under: ["setsid", "-w"] }).ended;
  expect(json.outputs).toEqual({ a: "out\n" });
});

test("a script step can write to /dev/stderr", async () => {
  const project = playbook(`steps: [{script: "fs.writeFileSync('/dev/stderr', 'by' + ' name')"}]`);
  expect(await project.catalyst("run", "it.yaml")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("by name"),
  });
});

test("~ is the home folder where the author wrote it, and only a name in a value", async () => {
  const project = playbook(`
inputs: [{string: path}, {string: name}]
steps:
  - {file-write: "~/notes/{{name}}.txt", content: authored}
  - {file-write: "{{path}}", content: value}
  - {file-write: "~draft", content: other}
  - {bash: pwd > where, cwd: ~/notes}
  - {bash: pwd > where, cwd: "~"}
  - playbook: ~/child.yaml`);
  const home = project.env.HOME;
  writeFiles(home, { "child.yaml": "name: child\nsteps: [{bash: touch child}]" });
  const run = (name) => project.catalyst("run", "it.yaml", "-i", "path=~/b.txt", "-i", `name=${name}`, "--json");
  expect((await run("a")).json).toMatchObject({ status: "completed" });
  const inHome = ["notes/a.txt", "notes/where", "where"].map((file) => readFileSync(join(home, file), "utf8").trim());
  expect(inHome).toEqual(["authored", join(home, "notes"), home]);
  expect(["~/b.txt", "~draft", "child"].map(project.exists)).toEqual([true, true, true]);
  expect(existsSync(join(home, "b.txt"))).toBe(false);
  expect((await run("../../x")).json.error.code).toBe("PathEscape");
});

test("validate hints that a bare ~ as cwd is null", async () => {
  const project = playbook('steps:\n  - {bash: pwd, cwd: ~}\n  - {bash: pwd, cwd: "~"}\n  - {bash: pwd, cwd: null}');
  const { code, output } = await project.catalyst("validate", "it.yaml", "--strict");
  expect([code, output.match(/it.yaml:\d+.*BareTilde/g)]).toEqual([0, [expect.stringContaining("it.yaml:3")]]);
});

test("--inputs says where a # cuts a value of a .env file, and shows no value", async () => {
  const project = playbook(
    'inputs: [{string: page}, {string: a}, {string: b}, {string: c}]\nsteps: [{return: {all: "{{page}} {{a}} {{b}} {{c}}"}}]',
    { ".env": 'A="x#\ny"# note\nPAGE=docs/setup#linux\nB=1 # note#2\n# D=4#5\nC=#fff\n' },
  );
  const { json, stderr } = await project.catalyst("run", "it.yaml", "--inputs", ".env", "--json");
  expect(json.outputs.all).toBe("docs/setup x#\ny 1 ");
  expect(stderr.match(/Line.*?"#"/g)).toEqual([
    'Line 3 of .env: the value of PAGE ends at its "#"',
    'Line 6 of .env: the value of C ends at its "#"',
  ]);
  expect(stderr).not.toContain("linux");
});
