import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isStateError } from "@catalyst/definition";
import { isAlive } from "@catalyst/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { killAllProcesses } from "../../src/index.js";
import { inOwnProcess, project } from "../project.js";

const PATIENT = { timeout: 20_000 };

async function pidsIn(file, count) {
  const read = () => readFileSync(file, "utf8").trim().split(/\s+/).map(Number).filter(Boolean);
  await vi.waitFor(() => expect(read()).toHaveLength(count), PATIENT);
  return read();
}

test("a program gives its output and exit code, and sees end of file", async () => {
  const { bash, root } = project();
  expect(await bash("cat; pwd; echo é >&2; exit 3")).toEqual({
    exitCode: 3,
    timedOut: false,
    stdout: `${root}\n`,
    stderr: "é\n",
  });
  expect(await bash("kill -9 $$")).toMatchObject({ exitCode: 137, signal: "SIGKILL" });
});

test("the environment is added to, taken from or replaced", async () => {
  const { bash } = project();
  expect((await bash("echo $KEPT $A", { env: { A: "1" } })).stdout).toBe("yes 1\n");
  expect((await bash("echo $KEPT", { env: { KEPT: undefined } })).stdout).toBe("\n");
  expect((await bash("echo $KEPT $A", { cleanEnv: true, env: { A: "1" } })).stdout).toBe("1\n");
});

test("input that a program does not read is no error", async () => {
  expect((await project().bash("head -c 2", { stdin: "x".repeat(5e6) })).stdout).toBe("xx");
});

test("descriptor 3 opens after the process is on record, and stdio can be a conversation", async () => {
  const heard = [];
  const talk = (channel) => {
    heard.push("open");
    channel.onData((data) => heard.push(String(data)));
    channel.write("ping\n");
  };
  const { bash } = project();
  await bash("read -r word <&3; echo $word-3 >&3", { onStart: () => heard.push("start"), onDescriptor: talk });
  const { stdout } = await bash("read -r word; echo $word-1", { onStdio: talk });
  expect([heard, stdout]).toEqual([["start", "open", "ping-3\n", "open", "ping-1\n"], ""]);
});

test("a program that cannot start says why", async () => {
  const { host, bash, at } = project();
  writeFileSync(at("plain"), "");
  await expect(host.spawn("no-such-program", [])).rejects.toMatchObject({ code: "ProgramNotFound" });
  await expect(bash("true", { cwd: "gone" })).rejects.toMatchObject({ code: "InvalidCwd" });
  await expect(bash("true", { cwd: "plain" })).rejects.toMatchObject({ code: "InvalidCwd" });
  await expect(host.spawn("./plain", [])).rejects.toMatchObject({ code: "SpawnFailed" });
  await expect(bash("true", { env: { A: "a\0b" } })).rejects.toThrow("holds a NUL");
  await expect(bash("x".repeat(5e6))).rejects.toThrow("too long");
});

test("a background server outlives its step and the CLI, and can still write", async () => {
  const { root, at } = project();
  const server =
    "for i in $(seq 1200); do [ -e go ] && break; sleep 0.1; done; seq 200000 && seq 200000 >&2 && touch survived";
  const script = `(${server}) & echo started`;
  const cli = inOwnProcess(root, `console.log((await host.spawn("bash", ["-c", ${JSON.stringify(script)}])).stdout)`);
  writeFileSync(at("go"), "");
  expect([cli.status, cli.stdout]).toEqual([0, "started\n\n"]);
  await vi.waitFor(() => expect(existsSync(at("survived"))).toBe(true), PATIENT);
});

test("no output is lost when a background process keeps the pipe", async () => {
  const { bash } = project();
  const results = await Promise.all(Array.from({ length: 8 }, () => bash("sleep 2 & head -c 500000 /dev/zero")));
  expect(results.map(({ stdout }) => stdout.length)).toEqual(Array(8).fill(500_000));
});

test("after a timeout the whole group is gone, also children that ignore SIGTERM", async () => {
  const { bash, at } = project();
  const result = await bash("trap '' TERM; sleep 60 & echo $$ $! > pids; wait", { timeout: 1000, grace: 100 });
  expect(result).toMatchObject({ timedOut: true, signal: "SIGKILL" });
  expect((await pidsIn(at("pids"), 2)).filter(isAlive)).toEqual([]);
});

test("an abort asks first, reaches a child's own group, and rejects with its reason", async () => {
  const { bash, at } = project();
  const controller = new AbortController();
  const ownGroup = process.platform === "linux" ? "set -m;" : "";
  const running = bash(`trap 'touch asked; exit' TERM; ${ownGroup} sleep 60 & echo $$ $! > pids; wait`, {
    signal: controller.signal,
  });
  const pids = await pidsIn(at("pids"), 2);
  controller.abort("stop");
  await expect(running).rejects.toBe("stop");
  expect([pids.filter(isAlive), existsSync(at("asked"))]).toEqual([[], true]);
  await expect(bash("touch late", { signal: controller.signal })).rejects.toBe("stop");
  expect(existsSync(at("late"))).toBe(false);
});

test("killAllProcesses ends running steps, and spares the server of a finished one", async () => {
  const { bash, at } = project();
  const server = Number((await bash("sleep 60 & echo $!")).stdout);
  onTestFinished(() => void process.kill(server));
  const running = bash("trap '' TERM; sleep 60 & echo $! > pids; wait");
  const [child] = await pidsIn(at("pids"), 1);
  killAllProcesses();
  expect((await running).signal).toBe("SIGKILL");
  expect([isAlive(child), isAlive(server)]).toEqual([false, true]);
});

test("a step that prints 1 GB completes in bounded memory", () => {
  const body = `const { stdout } = await host.spawn("head", ["-c", "1073741824", "/dev/zero"]);
    console.log(JSON.stringify([stdout.$unusable.code, process.resourceUsage().maxRSS / 1024]));`;
  const [code, megabytes] = JSON.parse(inOwnProcess(project().root, body).stdout);
  expect(code).toBe("ValueTooLarge");
  expect(megabytes).toBeLessThan(400);
});

test("output that is too long or not text is unusable, and whole in the log that it names", async () => {
  const { bash, openLog, at } = project();
  const log = openLog("logs/a");
  const { stdout, stderr } = await bash("printf 12345; printf '\\377' >&2", { log, maxBytes: 4 });
  log.close();
  expect(stdout.$unusable).toMatchObject({
    code: "ValueTooLarge",
    message: expect.stringContaining(" logs/a.stdout.log"),
  });
  expect(stderr.$unusable).toMatchObject({
    code: "OutputNotText",
    message: expect.stringContaining(" logs/a.stderr.log"),
  });
  expect([readFileSync(at("logs/a.stdout.log"), "utf8"), [...readFileSync(at("logs/a.stderr.log"))]]).toEqual([
    "12345",
    [255],
  ]);
});

test("logs are masked across chunks, made only when needed, and skipped when quiet", async () => {
  const { bash, openLog, masker, at } = project();
  masker.add("key", "hunter2");
  let shown = "";
  const log = openLog("a", (_stream, text) => (shown += text));
  await bash("echo quiet >&2", { log, quiet: true });
  const { stdout } = await bash("printf hun; sleep 0.05; printf 'ter2 \\303'; sleep 0.05; printf '\\251 hun'", { log });
  log.close();
  expect([stdout, shown, readFileSync(at("a.stdout.log"), "utf8")]).toEqual([
    "hunter2 é hun",
    "*** é hun",
    "*** é hun",
  ]);
  expect(existsSync(at("a.stderr.log"))).toBe(false);
});

test("a log that cannot be written stops the program with a StateError", async () => {
  const { bash, openLog, at } = project();
  mkdirSync(at("a.stdout.log"));
  const error = await bash("echo $$ > pids; echo hi; sleep 600", { log: openLog("a") }).catch((thrown) => thrown);
  expect([isStateError(error), error.message]).toEqual([true, expect.stringContaining("a.stdout.log")]);
  expect((await pidsIn(at("pids"), 1)).filter(isAlive)).toEqual([]);
});

test("a leftover group is stopped by its identity, and a reused pid is left alone", async () => {
  const { host, bash } = project();
  let identity = {};
  const running = bash("sleep 60", { onStart: (started) => (identity = started) });
  expect(await host.stopProcess({ ...identity, began: "1" })).toBe(false);
  expect(await host.stopProcess({ ...identity, machine: "another" })).toBe(false);
  expect(isAlive(identity.pid)).toBe(true);
  expect(await host.stopProcess(identity)).toBe(true);
  expect((await running).signal).toBe("SIGTERM");
  expect(await host.stopProcess(identity)).toBe(false);
});

test.skipIf(process.platform !== "linux")(
  "children whose leader has died are stopped, but not a stranger's",
  async () => {
    const { host, bash } = project();
    let identity = {};
    const child = Number((await bash("sleep 60 & echo $!", { onStart: (started) => (identity = started) })).stdout);
    expect([await host.stopProcess({ ...identity, began: "1/other" }), isAlive(child)]).toEqual([false, true]);
    expect([await host.stopProcess(identity), isAlive(child)]).toEqual([true, false]);
  },
);
