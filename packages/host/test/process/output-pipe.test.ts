import { closeSync, existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { until } from "@catalyst/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startMakingPipes } from "../../src/process/make-pipes.js";
import { inOwnProcess, project } from "../project.js";

test("programs that run at once each get only their own output, through /dev/stdout and /dev/stderr", async () => {
  const { bash } = project();
  const property = fc.asyncProperty(fc.array(fc.nat(100_000), { maxLength: 12 }), async (sizes) => {
    const print = (size, index) =>
      bash(`yes ${index} | head -c ${size} | tee /dev/stderr > /dev/stdout; : > /dev/stdout`);
    for (const [index, { stdout, stderr }] of (await Promise.all(sizes.map(print))).entries()) {
      const expected = `${index}\n`.repeat(sizes[index]).slice(0, sizes[index]);
      expect([stdout === expected, stderr === expected]).toEqual([true, true]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 10 });
});

test("what a finished program's server prints never turns up in a later program's output", async () => {
  const { bash, at } = project();
  await bash("(for i in $(seq 600); do [ -e end ] && break; echo noise; echo noise > /dev/stderr; sleep 0.02; done) &");
  for (let round = 0; round < 6; round++) expect(await bash("sleep 0.05")).toMatchObject({ stdout: "", stderr: "" });
  writeFileSync(at("end"), "");
});

test.skipIf(process.platform !== "linux")("no descriptor is lost, also by programs that cannot start", async () => {
  const { host, bash } = project();
  const round = async () => {
    for (let count = 0; count < 30; count++) await Promise.allSettled([host.spawn("missing", []), bash("echo")]);
    return readdirSync("/proc/self/fd").length;
  };
  const before = await round();
  await round();
  expect(await round()).toBeLessThan(before + 40);
});

test("nothing is left in the temporary folder, and programs run without one", () => {
  const { root } = project();
  for (const folder of [root, `${root}/missing`]) {
    const body = `process.env.TMPDIR = "${folder}"; console.log((await host.spawn("echo", ["hi"])).stdout)`;
    expect(inOwnProcess(root, body).stdout).toBe("hi\n\n");
  }
  expect(readdirSync(root)).toEqual([]);
});

test("a program that outlives a killed host finds /dev/stderr closed, and does not wait for a reader", async () => {
  const { root, at } = project();
  const script = `kill -KILL $PPID; while kill -0 $PPID 2>/dev/null; do sleep 0.02; done
    timeout 5 sh -c 'echo late > /dev/stderr'; echo $? > draft; mv draft code`;
  expect(inOwnProcess(root, `await host.spawn("bash", ["-c", ${JSON.stringify(script)}])`).signal).toBe("SIGKILL");
  await until(() => existsSync(at("code")));
  // 141 is SIGPIPE, and 124 would be the timeout.
  expect(readFileSync(at("code"), "utf8")).toBe("141\n");
});

test.skipIf(process.platform !== "linux").each([
  ["/bin/sh", 6],
  ["/bin/bash", 6],
  ["/bin/false", 0],
  ["/missing", 0],
])("%s as the shell gives %i pipes, each its own", (shell, count) => {
  const pipes = startMakingPipes(shell)();
  const names = new Set(pipes.map((pipe) => readlinkSync(`/proc/self/fd/${pipe}`)));
  for (const pipe of pipes) closeSync(pipe);
  expect([...names]).toEqual(Array(count).fill(expect.stringMatching(/^pipe:/)));
});
