import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "tsup";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { event, runsFolder } from "./runs-folder.js";

const outDir = mkdtempSync(join(tmpdir(), "catalyst-bundle-"));
const source = (path) => fileURLToPath(new URL(path, import.meta.url));

// Bundled once, so that twenty processes need not each compile the source.
beforeAll(async () => {
  const alias = { "@catalyst/definition": source("../../definition/src") };
  const options = {
    entry: [source("../src/index.ts")],
    outDir,
    format: "esm",
    target: "node20",
    noExternal: [/@catalyst/],
  };
  await build({
    ...options,
    config: false,
    silent: true,
    outExtension: () => ({ js: ".mjs" }),
    esbuildOptions: (all) => Object.assign(all, { alias }),
  });
});
afterAll(() => rmSync(outDir, { recursive: true }));

const nodeArgs = (runsDir, code) => [
  "--input-type=module",
  "-e",
  `import fs from "node:fs";
   import { execFileSync } from "node:child_process";
   import { FileRunStore } from ${JSON.stringify(join(outDir, "index.mjs"))};
   const runsDir = ${JSON.stringify(runsDir)};
   const store = new FileRunStore({ runsDir });
   const outcome = (promise) => promise.then(() => "done", (error) => error.name + " " + error.code);
   ${code}`,
];

function start(runsDir, code) {
  const child = spawn(process.execPath, nodeArgs(runsDir, code), { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL") && exited;
  onTestFinished(kill);
  return { child, kill, line: async () => (await lines.next()).value };
}

/** Twenty processes race. Each round's winner is killed, so that the next is over a stale lock. */
async function race(runsDir, prepare, take) {
  const code = `${prepare}; console.log("ready"); for await (const _ of process.stdin) console.log(await outcome(${take}));`;
  const racers = Array.from({ length: 20 }, () => start(runsDir, code));
  await Promise.all(racers.map(({ line }) => line()));
  const losses = new Set();
  while (racers.length > 10) {
    for (const { child } of racers) child.stdin.write("go\n");
    const outcomes = await Promise.all(racers.map(({ line }) => line()));
    expect(outcomes.filter((each) => each === "done")).toHaveLength(1);
    for (const each of outcomes) if (each !== "done") losses.add(each);
    await racers.splice(outcomes.indexOf("done"), 1)[0].kill();
  }
  return [...losses];
}

test("of twenty processes exactly one gets a run, also when its lock is stale", async () => {
  const runs = runsFolder();
  await runs.record();
  expect(await race(runs.runsDir, "", 'store.open("r")')).toEqual(["CatalystError RunLocked"]);
});

test("of twenty new runs of one millisecond exactly one gets two named locks, also when they are stale", async () => {
  const prepare =
    'const { runId } = await store.create({ startTime: 0 }); const names = process.pid % 2 ? ["a", "b"] : ["b", "a"]';
  expect(await race(runsFolder().runsDir, prepare, "store.locks.acquire(names, runId)")).toEqual([
    "CatalystError ResourceLocked",
  ]);
});

test("a writer that is killed loses no event that it had flushed", async () => {
  const runs = runsFolder();
  await runs.record([event(0)]);
  const code = `const writer = await store.open("r");
    for (let at = [...writer.events()].length; ; at++) {
      writer.append({ type: "step", at, text: String(at).repeat(at % 7 ? 1 : 70000) });
      await writer.flush(at % 3 === 0);
      fs.writeSync(1, at + "\\n");
    }`;
  for (let round = 1; round <= 5; round++) {
    const writer = start(runs.runsDir, code);
    for (let n = 0; n < round * 3; n++) await writer.line();
    let flushed = Number(await writer.line());
    await writer.kill();
    for (let line = await writer.line(); line; line = await writer.line()) flushed = Number(line);
    const times = (await runs.events()).map(({ at }) => at);
    expect(times.length).toBeGreaterThan(flushed);
    expect(times).toEqual(times.map((_, index) => index));
  }
});

describe.skipIf(spawnSync("unshare", ["-m", "true"]).status !== 0)("on a small disk of its own", () => {
  function onSmallDisk(code) {
    const { runsDir } = runsFolder();
    mkdirSync(runsDir, { recursive: true });
    const prelude = `const mount = (options) => execFileSync("mount", ["-t", "tmpfs", "-o", options, "none", runsDir]);
      mount("size=256k");
      const seen = [];
      const times = async () => [...(await store.read("r")).events()].map(({ at }) => at);
      let writer = await store.create({ runId: "r", startTime: 0 });
      writer.append({ type: "step", at: 1 });
      await writer.flush(true);`;
    const resume = `writer = await store.open("r");
      writer.append({ type: "step", at: 3 });
      await writer.close();
      console.log(JSON.stringify([...seen, await times()]));`;
    return JSON.parse(
      execFileSync("unshare", ["-m", process.execPath, ...nodeArgs(runsDir, prelude + code + resume)]).toString(),
    );
  }

  test.each([
    ["a line", 30_000],
    ["a blob", 100_000],
  ])("no room for %s is a StateError, and the run goes on once there is", (_what, size) => {
    const seen = onSmallDisk(`try { fs.writeFileSync(runsDir + "/filler", Buffer.alloc(1e6)); } catch {}
      writer.append({ type: "step", at: 2, text: "x".repeat(${size}) });
      seen.push(await outcome(writer.flush(true)), await outcome(writer.close()), await times());
      mount("remount,size=1m");`);
    expect(seen).toEqual(["StateError StateDiskFull", "StateError StateDiskFull", [1], [1, 3]]);
  });

  test("a read-only disk is a StateError, can still be read, and the run goes on once it is writable", () => {
    const seen = onSmallDisk(`await writer.close();
      mount("remount,ro");
      seen.push(await outcome(store.open("r")), await outcome(store.create({ startTime: 0 })), await times());
      mount("remount,rw");`);
    expect(seen).toEqual(["StateError StateReadOnly", "StateError StateReadOnly", [1], [1, 3]]);
  });
});

test.skipIf(process.platform === "win32")("a folder that this user may not write is a StateError", async () => {
  const runs = runsFolder();
  await runs.record();
  const before = runs.contents();
  chmodSync(runs.root, 0o755);
  chmodSync(runs.path("locks"), 0o555);
  // Root may write anywhere.
  const { line } = start(
    runs.runsDir,
    'if (process.getuid() === 0) process.setuid(65534); console.log(await outcome(store.open("r")))',
  );
  expect(await line()).toBe("StateError StatePermissionDenied");
  chmodSync(runs.path("locks"), 0o755);
  expect(runs.contents()).toEqual(before);
});
