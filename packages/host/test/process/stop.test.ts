import { existsSync, readFileSync } from "node:fs";
import { has, isAlive, until } from "@catalyst/test-support";
import { expect, onTestFinished, test } from "vitest";
import { killAllProcesses, passOnInterrupt } from "../../src/index.js";
import { entriesFromPs } from "../../src/process/process-table.js";
import { project } from "../project.js";

/** Starts a script, and waits until it has written the file `ready`. */
async function started(script: string, options = {}) {
  const { bash, at, host } = project();
  const controller = new AbortController();
  const read = (file) => (existsSync(at(file)) ? readFileSync(at(file), "utf8").trim() : "");
  let identity = {};
  const onStart = (given) => (identity = given);
  const ended = bash(script, { signal: controller.signal, onStart, ...options }).catch(() => {});
  await until(() => read("ready"), "the script to be ready");
  const abort = () => {
    controller.abort();
    return ended;
  };
  return { host, identity, read, ended, abort };
}

const CHILD = "sh -c 'echo $$ > ready; exec sleep 600'";
const ESCAPES = {
  "a session of its own": `setsid ${CHILD} & wait`,
  "a daemon whose parent has gone": `(setsid ${CHILD} &); sleep 600`,
  "a session and an environment of its own": `setsid env -i ${CHILD} & wait`,
  "a job in a nested run": `(CATALYST_PROCESS_TAG="$CATALYST_PROCESS_TAG inner" setsid ${CHILD} &); sleep 600`,
  "one that ignores SIGTERM and outlives its parent": `(trap '' TERM; exec setsid env -i ${CHILD}) & wait`,
};

test.skipIf(!has("setsid")).each(Object.entries(ESCAPES))("a stop reaches %s", async (_what, script) => {
  const other = await started(script, { grace: 0 });
  const ways = [(run) => run.abort(), (run) => run.host.stopProcess(run.identity)];
  for (const stop of ways) {
    const run = await started(script, { grace: 200 });
    await stop(run);
    await run.ended;
    expect(isAlive(run.read("ready"))).toBe(false);
  }
  expect(isAlive(other.read("ready"))).toBe(true);
  killAllProcesses();
  await until(() => !isAlive(other.read("ready")), "the other to be killed");
});

test("a trap that needs three seconds finishes, unless the grace is shorter", async () => {
  const script = "trap 'sleep 3; echo yes > cleaned; exit' TERM; sleep 600 & echo 1 > ready; wait";
  const runs = [await started(script), await started(script, { grace: 100 })];
  await Promise.all(runs.map(({ abort }) => abort()));
  expect(runs.map(({ read }) => read("cleaned"))).toEqual(["yes", ""]);
});

test("a suspended script is woken to clean up", async () => {
  const run = await started("trap 'echo yes > cleaned; exit' TERM; echo $$ > ready; kill -STOP $$; sleep 5");
  await until(() => entriesFromPs().find(({ pid }) => pid === Number(run.read("ready")))?.suspended, "it to stop");
  await run.abort();
  expect(run.read("cleaned")).toBe("yes");
});

test("Ctrl-C arrives as SIGINT, and background jobs that are deaf to it then get SIGTERM", async () => {
  const job = "(trap 'echo job >> log; exit' TERM; sleep 600 & echo 1 > ready; wait) &";
  const run = await started(`trap 'echo int >> log; exit' INT; trap 'echo term >> log' TERM; ${job} wait`);
  passOnInterrupt();
  await run.abort();
  expect(run.read("log")).toBe("int\njob");
});

test("ps, which stands in for /proc on other systems, gives a process's parent and group", async () => {
  const run = await started("sleep 600 & echo $! > ready; wait");
  onTestFinished(run.abort);
  const { pid } = run.identity;
  expect(entriesFromPs()).toContainEqual(
    expect.objectContaining({ pid: Number(run.read("ready")), parent: pid, group: pid, zombie: false }),
  );
});
