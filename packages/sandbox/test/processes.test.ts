import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { until } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { guardedProject, hasSandbox } from "./project.js";

let next = 0;
/** A number of seconds by which a test's own `sleep` is told from all others. */
const uniqueSeconds = () => `600.${process.pid}${next++}`;
const sleeping = (seconds: string) => spawnSync("pgrep", ["-f", `^sleep ${seconds}$`], { encoding: "utf8" }).stdout;

describe.skipIf(!hasSandbox).each(["false", "true", "{network: [127.0.0.1:49999]}"])("with sandbox: %s", (sandbox) => {
  const stepThatWaits = (seconds: string, keys: string) =>
    guardedProject(`steps:
  - sandbox: ${sandbox}
    ${keys}
    bash: |
      test -e began && exit 0
      trap 'sleep 0.2; echo INT >> log; exit 1' INT; trap 'sleep 0.2; echo TERM >> log; exit 1' TERM
      setsid sleep ${seconds} & touch began; sleep ${seconds}`);

  test("a timeout lets the step clean up, and leaves no process", async () => {
    const seconds = uniqueSeconds();
    const project = stepThatWaits(seconds, "timeout: 3s");
    const { json } = await project.run();
    expect([json.error.code, project.lines("log"), sleeping(seconds)]).toEqual(["BashTimeout", ["TERM"], ""]);
  });

  test.each([
    ["SIGINT", ["INT"]],
    // Nobody reads the step's output any more, so its shell dies as soon as it prints.
    ["SIGKILL", []],
  ])("after %s, a resume asks about the step, and no process is left", async (signal, log) => {
    const seconds = uniqueSeconds();
    const project = stepThatWaits(seconds, "name: wait");
    const { child, ended } = project.start(["run", "p", "--run-id", "r"]);
    await until(() => sleeping(seconds).trim().split("\n").length === 2);
    child.kill(signal);
    await ended;
    const { json } = await project.catalyst("resume", "r", "--json");
    expect([json.waiting[0].kind, project.lines("log"), sleeping(seconds)]).toEqual(["outcome-unknown", log, ""]);
    expect((await project.catalyst("resume", "r", "--retry", "wait")).code).toBe(0);
  });

  test("output, exit codes and a missing folder come back as they are", async () => {
    const project = guardedProject(`sandbox: ${sandbox}
steps:
  - {name: a, bash: "cat; echo out; echo err >&2; exit 7", errorPolicy: Ignore}
  - {name: b, bash: kill -KILL $$, errorPolicy: Ignore}
  - try: [{bash: pwd, cwd: absent}]
    catch: [{code: default, steps: [return: {a: "{{a}}", b: "{{b}}", c: "{{$error.code}}"}]}]`);
    expect((await project.run()).json.outputs).toEqual({
      a: { stdout: "out\n", stderr: "err\n", exitCode: 7 },
      b: { stdout: "", stderr: "", exitCode: 137 },
      c: "BashInvalidCwd",
    });
  });
});

test.skipIf(!hasSandbox)(
  "what a confined step leaves running ends with it, even if it signals its whole group",
  async () => {
    const seconds = uniqueSeconds();
    const project = guardedProject(`sandbox: true
steps:
  - bash: setsid env -i sleep ${seconds} & sleep 0.1; trap "" TERM; kill 0
  - {bash: "! pgrep -f '^sleep ${seconds}$'", sandbox: false}`);
    expect((await project.run()).code).toBe(0);
  },
);

describe("where no sandbox can be had", () => {
  function without(playbook: string) {
    const project = guardedProject(playbook);
    const PATH = project.outside("bin");
    mkdirSync(PATH);
    for (const name of ["bash", "sh", "git", "touch"])
      symlinkSync(spawnSync("sh", ["-c", `which ${name}`], { encoding: "utf8" }).stdout.trim(), `${PATH}/${name}`);
    return { project, catalyst: (...args: string[]) => project.start(args, { env: { PATH } }).ended };
  }

  test("the run is refused before its first step, and doctor says how to get one", async () => {
    const { project, catalyst } = without("steps: [bash: touch ran, {bash: 'true', sandbox: true}]");
    const { code, output } = await catalyst("run", "p");
    expect([code, project.exists("ran")]).toEqual([2, false]);
    expect(output).toMatch(/p.yaml:2:\d+.*SandboxUnavailable.*apt install bubblewrap/s);
    expect((await catalyst("doctor")).output).toMatch(/sandbox: bubblewrap is not installed.*apt install/);
  });

  test("auto goes on and says so, and a step that a condition lets run is refused then", async () => {
    const { catalyst } = without(`sandbox: auto
steps:
  - {bash: "true", sandbox: true, when: "{{$run.canSandbox}}"}
  - try: [{bash: "true", sandbox: true}]
    catch: [{code: default, steps: [return: {can: "{{$run.canSandbox}}", code: "{{$error.code}}"}]}]`);
    const { json, stderr } = await catalyst("run", "p", "--json");
    expect(json.outputs).toEqual({ can: false, code: "SandboxUnavailable" });
    expect(stderr).toContain("This goes on without a sandbox");
  });

  test.skipIf(!hasSandbox)("doctor names the setting that has switched user namespaces off", async () => {
    const project = guardedProject("steps: [bash: 'true']");
    // The limit is that of a namespace of the test's own, in which Catalyst then has no right to mount.
    const script =
      'echo 0 > /proc/sys/user/max_user_namespaces && exec setpriv --bounding-set=-all --inh-caps=-all "$@"';
    const { output } = await project.start(["doctor"], {
      under: ["unshare", "--map-root-user", "sh", "-c", script, "-"],
    }).ended;
    expect(output).toMatch(/sandbox: bubblewrap cannot make its namespaces.*user.max_user_namespaces=15000/);
  });
});

test.each([
  ["{network: [a b]}", "is not a host"],
  ["{netwrok: [a]}", 'Did you mean "network"'],
  ["sometimes", "true, false, auto or a map"],
  ['{write: ["{{nowhere}}"]}', "UnknownVariable"],
])("validate refuses sandbox: %s", async (setting, message) => {
  const project = guardedProject(`sandbox: ${setting}\nsteps: [bash: 'true']`);
  const { code, output } = await project.catalyst("validate", "p");
  expect([code, output]).toEqual([2, expect.stringContaining(message)]);
});
