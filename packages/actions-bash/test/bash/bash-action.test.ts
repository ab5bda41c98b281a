import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACTION_REGISTRY } from "../../src/index.js";
import { project } from "../step.js";

test("a script gives its untrimmed output and exit code", async () => {
  const result = await project("bash").run("echo ' out '; echo err >&2");
  expect(result).toEqual({ value: { stdout: " out \n", stderr: "err\n", exitCode: 0 } });
});

test.each([
  ["text", String.raw`printf ' a\n\nb \n\n'`, " a\n\nb "],
  ["text", String.raw`printf 'main\r\n'`, "main"],
  ["lines", String.raw`printf 'a b\r\n\nc\n'`, ["a b", "", "c"]],
  ["lines", "true", []],
  ["json", String.raw`printf '\357\273\277{"n": [1]}\n'; echo noise >&2`, { n: [1] }],
])("with output: %s, %s gives just that", async (output, script, value) => {
  expect(await project("bash").run(script, {}, { output })).toEqual({ value });
});

test("output that is not JSON is an error, and a command's own failure comes first", async () => {
  const run = (script, output) => project("bash").run(script, {}, { output });
  expect(await run("echo Done", "json")).toMatchObject({ value: null, error: { code: "BashOutputNotJson" } });
  expect((await run("true", "json")).error.message).toBe("The command printed nothing.");
  expect(await run("echo Oops; false", "json")).toMatchObject({ value: null, error: { code: "BashCommandFailed" } });
  expect(await run("grep x /dev/null", "lines")).toMatchObject({ value: [], error: { code: "BashCommandFailed" } });
});

test("a failed command keeps its value, and its error ends in the last of its output", async () => {
  const { value, error } = await project("bash").run("seq 1000; echo 'disk full' >&2; exit 7");
  expect(value).toMatchObject({ stderr: "disk full\n", exitCode: 7 });
  expect(error.code).toBe("BashCommandFailed");
  expect(error.message).toMatch(/^The command exited with code 7\.\n…991\n.*1000\ndisk full$/s);
});

test("cutting the output for an error never leaves part of a secret", async () => {
  const bash = project("bash");
  bash.masker.add("key", `${"k".repeat(3000)}-end-of-key`);
  const { error } = await bash.run("echo {{key}}; false", { key: `${"k".repeat(3000)}-end-of-key` });
  expect(error.message).toBe("The command exited with code 1.\n***");
});

test("bash names the script's own line numbers", async () => {
  const { error } = await project("bash").run("echo {{text}}\nno-such-program", { text: "a\nb\nc" });
  expect(error.message).toContain("line 2: no-such-program: command not found");
});

test("strict stops at a failure, also in a pipeline", async () => {
  const bash = project("bash");
  expect(await bash.stdout("false | true; echo on")).toBe("on\n");
  expect((await bash.run("false | true; echo on", {}, { strict: true })).value).toMatchObject({
    stdout: "",
    exitCode: 1,
  });
});

test("traps fire once, as in a script file", async () => {
  const { value } = await project("bash").run("trap 'echo err' ERR; trap 'echo bye' EXIT\nsh -c 'exit 3'");
  expect(value).toMatchObject({ stdout: "err\nbye\n", exitCode: 3 });
});

test("env adds variables, and may replace the PATH", async () => {
  const env = { PORT: 80, ON: true, PATH: "/nowhere" };
  const long = "x".repeat(5000);
  expect(await project("bash").stdout('echo "$PORT $ON $PATH" {{long}}', { long }, { env })).toBe(
    `80 true /nowhere ${long}\n`,
  );
});

test("a missing working directory is BashInvalidCwd", async () => {
  await expect(project("bash").run("true", {}, { cwd: "gone" })).rejects.toMatchObject({ code: "BashInvalidCwd" });
});

test("a timeout is BashTimeout", async () => {
  const { value, error } = await project("bash").run("sleep 60", {}, { timeout: 100 });
  expect([error.code, value.exitCode]).toEqual(["BashTimeout", 143]);
});

test("a command that reads stdin sees end of file, and descriptor 3 is free", async () => {
  expect(await project("bash").stdout("cat; read -r line || echo eof; { : <&3; } 2>/dev/null || echo closed")).toBe(
    "eof\nclosed\n",
  );
});

test("a 5 MB output is used whole by the next step", async () => {
  const bash = project("bash");
  const big = await bash.stdout(`yes "é'x" | head -n 1100000`);
  await bash.stdout("printf %s {{big}} > copy", { big });
  expect(big.length).toBe(4_400_000);
  expect(readFileSync(join(bash.root, "copy"), "utf8") === big).toBe(true);
});

test("values show neither in ps nor in the environment", async () => {
  const seen = await project("bash").stdout("set -a; : {{token}}; ps -ww -o args= -p $$; env", { token: "hunter2" });
  expect(seen).toContain("bash");
  expect(seen).not.toContain("hunter2");
});

test("a script whose message is cut short does not begin", async () => {
  const bash = project("bash");
  const Action = await ACTION_REGISTRY.bash.load();
  let message = "";
  const spawn = async (_command, _args, { onDescriptor }) => {
    onDescriptor({ write: (data) => (message = data), end() {} });
    return { exitCode: 0 };
  };
  await new Action().execute({ code: "touch 'ran'" }, { spawn });
  for (let length = 0; length <= message.length; length++) {
    expect(bash.files()).toEqual([]);
    const onDescriptor = (channel) => {
      channel.write(message.slice(0, length));
      channel.end();
    };
    await bash.run("touch 'ran'", {}, { spawn: { onDescriptor } });
  }
  expect(bash.files()).toEqual(["ran"]);
});
