import { readdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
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
