import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { tempProject } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const SAY = 'bash: printf "%s," "${A-unset}" "${B-unset}" >> said; echo >> said';
const inProject = (source, files = {}, env = {}) => {
  const project = tempProject(files);
  return { project, bench: workbench(source, { root: project.root, actions: [bash], env }) };
};
const findings = async (bench) =>
  (await bench.engine().validate("main")).map(({ severity, code }) => `${severity} ${code}`);

test("env holds for a playbook or a step and all within, and an effect's own does not reach its gates", async () => {
  const { project, bench } = inProject({
    main: `inputs: [{string: who, default: "$(touch M) x"}]
env: {A: "{{who}}", B: 1.30}
steps:
  - ${SAY}
  - env: {A: inner, B: ~}
    try:
      - playbook: child
      - ${SAY}
        env: {B: own}
        gates:
          - ${SAY}
  - {name: seen, look: ~}
  - return: "{{seen}}"`,
    child: `steps:\n  - ${SAY}`,
  });
  const { outputs, runId } = await bench
    .add("look", { execute: async (_, { env }) => ({ value: [env.B, env.CATALYST_RUN_ID] }) })
    .run();
  expect(project.lines("said")).toEqual(["$(touch M) x,1.30,", "inner,unset,", "inner,own,", "inner,unset,"]);
  expect([outputs.result, project.exists("M")]).toEqual([["1.30", runId], false]);
});

test("a secret in env is masked, gives an action what it needs, and is there when its step is made again", async () => {
  const { bench } = inProject(
    `secrets: [PIN]
env: {NEEDED: "x{{PIN}}"}
steps: [{name: s, needy: ~, secret: true, idempotent: true}, {name: said, bash: "echo $NEEDED"}, checkpoint: x, work: "{{s}}"]`,
    {},
    { PIN: "987" },
  );
  bench.add("needy", {
    dependencies: { env: [{ name: "NEEDED" }] },
    execute: async (_, { env }) => ({ value: env.NEEDED }),
  });
  await bench.run();
  await bench.approve();
  expect(bench.ran).toEqual(["x987"]);
  expect(await bench.journal()).not.toContain("x987");
});

test("an action with no schema, and a function with such an input, keep the new keys as config", async () => {
  const bench = workbench(`steps:
  - {function: f, inputs: [string: label], steps: [work: "{{label}}"]}
  - {f: ~, label: input}
  - {name: seen, echo: ~, env: prod, label: text, undoes: all}
  - label: hello
  - return: "{{seen}}"`);
  bench
    .add("echo", { execute: async (value) => ({ value }) })
    .add("label", { execute: async (text) => bench.ran.push(text) });
  expect((await bench.run()).outputs).toEqual({ env: "prod", label: "text", undoes: "all" });
  expect(bench.ran).toEqual(["input", "hello"]);
});

describe("envFile", () => {
  const SOURCE = `envFile: .env\nsecrets: [TOKEN]\nsteps:\n  - ${SAY}\n  - checkpoint: x\n  - ${SAY}\n  - work: "{{TOKEN}}"`;

  test("gives variables and secrets, yields to the environment, and is read again on resume", async () => {
    const { project, bench } = inProject(SOURCE, { ".env": "A=docs#linux\nB=file\nTOKEN=first-t0ken" }, { B: "real" });
    await bench.run();
    project.write(".env", "A=later\nTOKEN=second-t0ken");
    await bench.approve();
    expect([project.lines("said"), bench.ran]).toEqual([["docs#linux,real,", "later,real,"], ["second-t0ken"]]);
    expect(await bench.journal()).not.toMatch(/t0ken|linux/);
  });

  test("may be absent, while a file that was asked for may not, and is kept with the run", async () => {
    const { project, bench } = inProject(SOURCE, { "ci.env": "A=ci\nTOKEN=first-t0ken" });
    expect(await findings(bench)).toEqual(["warning EnvFileMissing", "warning SecretMissing"]);
    await expect(bench.run({}, { envFiles: ["typo.env"] })).rejects.toMatchObject({ code: "EnvFileMissing" });
    await bench.run({}, { envFiles: ["ci.env"] });
    await bench.approve();
    expect(project.lines("said")).toEqual(["ci,unset,", "ci,unset,"]);
  });

  test("of a child holds for that child alone", async () => {
    const { project, bench } = inProject(
      { main: `steps:\n  - playbook: child\n  - ${SAY}`, child: SOURCE },
      { ".env": "A=1\nTOKEN=first-t0ken" },
    );
    await bench.run();
    await bench.approve();
    expect([project.lines("said"), bench.ran]).toEqual([["1,unset,", "1,unset,", "unset,unset,"], ["first-t0ken"]]);
  });

  test("with a line that cannot be read refuses the run", async () => {
    const { bench } = inProject(SOURCE, { ".env": "TOKEN=x\njust words" });
    await expect(bench.run()).rejects.toMatchObject({
      code: "InvalidEnvFile",
      message: expect.stringContaining("Line 2 of .env"),
    });
  });
});

describe("defaults", () => {
  test("give config and step keys to each step of an action that has none of its own", async () => {
    const { project, bench } =
      inProject(`defaults: {bash: {strict: true, errorPolicy: Ignore, env: {A: default, B: default}}}
steps:
  - bash: "false; echo strict was off >> said"
  - {bash: "false; echo own >> said", strict: false}
  - ${SAY}
    env: {B: own}
  - {bash: "false", errorPolicy: Stop}`);
    expect([(await bench.run()).status, project.lines("said")]).toEqual(["failed", ["own", "default,own,"]]);
  });

  test.each([
    ["{bsah: {strict: true}}", "UnknownAction"],
    ["{bash: {strct: true}}", "UnknownProperty"],
    ["{bash: {strict: maybe}}", "WrongType"],
    ["{bash: {name: x}}", "InvalidDefault"],
    ["{bash: true}", "WrongType"],
  ])("%s is one mistake, at its own line", async (defaults, code) => {
    const { bench } = inProject(`steps: [bash: a, bash: b]\ndefaults: ${defaults}`);
    expect(await bench.engine().validate("main")).toMatchObject([{ code, line: 2 }]);
  });
});

test("a playbook knows its run, a folder for artifacts and its own folder, also after a resume", async () => {
  const { project, bench } = inProject({
    main: "steps: [{name: c, playbook: lib/child}, return: '{{c}}']",
    "lib/child": `name: child
steps:
  - {var: began, value: "{{$run.startedAt}}"}
  - bash: echo $CATALYST_RUN_ID > {{$run.dir}}/id
  - checkpoint: x
  - return: {same: "\${{ began == $run.startedAt }}", id: "{{$run.id}}", dir: "{{$run.dir}}", own: "{{$playbook.dir}}"}`,
  });
  await bench.run();
  const { outputs, runId } = await bench.approve();
  expect(outputs).toMatchObject({ same: true, id: runId, own: project.path("lib") });
  expect(readFileSync(join(outputs.dir, "id"), "utf8")).toBe(`${runId}\n`);

  const plain = inProject("steps: [bash: 'true']");
  await plain.bench.run();
  expect(existsSync(plain.project.path(".xe"))).toBe(false);
});

test.each([
  ["7", "completed"],
  ["7.5", "InvalidInput"],
  ["9007199254740993123", "completed"],
])("an integer input of %s: %s", async (count, ending) => {
  const bench = workbench("inputs: [integer: count]\nsteps: [work: '{{count}}']");
  expect(
    await bench.run({ count }).then(
      ({ status }) => status,
      ({ code }) => code,
    ),
  ).toBe(ending);
});
