// One measurement in a process of its own, without its start-up. It prints the wall time and this process's CPU
// time in milliseconds, for a step where it has steps.
import { spawn } from "node:child_process";
import { fdatasyncSync, fsyncSync, mkdirSync, openSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [task = "", count, checkout] = process.argv.slice(2);
const steps = Number(count);
const WARM_UP = 200;
/** About what one effect in a loop adds to the journal. */
const BYTES_OF_A_STEP = 600;

/** @typedef {import("./measure.mjs").Times} Times */

/** @type {(work: () => Promise<unknown>) => Promise<Times>} */
async function time(work) {
  const [began, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { wall: (performance.now() - began) / (steps || 1), cpu: (user + system) / 1000 / (steps || 1) };
}

/** A short run comes first, as it does for the peers, so that loading code is not timed. @type {(work: (first: number, count: number) => Promise<unknown>) => Promise<Times>} */
async function timeSteps(work) {
  await work(steps, WARM_UP);
  return time(() => work(0, steps));
}

/** @type {(name: string) => string} */
const built = (name) => pathToFileURL(`${checkout}/packages/${name}/dist/index.js`).href;

/** @type {(step: import("@catalyst/definition").PlaybookStep, maxParallel?: number) => Promise<Times>} */
async function inLoop(step, maxParallel) {
  /** @type {import("@catalyst/cli")} */
  const { createCatalyst } = await import(built("cli"));
  const catalyst = await createCatalyst({ root: "." });
  // It is not idempotent, so its start is synced before it runs.
  catalyst.registerAction("nothing", { execute: async () => ({ value: 1 }) });
  const loop = { action: "for-each", config: { in: "{{items}}", steps: [step], ...(maxParallel && { maxParallel }) } };
  return timeSteps(async (first, count) => {
    const { status } = await catalyst.run(
      { name: "bench", inputs: [{ name: "items", type: "list" }], steps: [loop] },
      { items: Array.from({ length: count }, (_, at) => first + at) },
    );
    if (status !== "completed") throw new Error(`The run is ${status}.`);
  });
}

/** Does the steps without Catalyst. @type {(atOnce: number, work: (step: number) => unknown) => Promise<Times>} */
function bare(atOnce, work) {
  return timeSteps((first, count) => {
    let next = first;
    const lane = async () => {
      while (next < first + count) await work(next++);
    };
    return Promise.all(Array.from({ length: atOnce }, lane));
  });
}

/** @type {() => (step: number) => void} */
function syncedAppend() {
  const journal = openSync("journal", "a");
  return (step) => {
    writeSync(journal, `${String(step).padEnd(BYTES_OF_A_STEP)}\n`);
    fdatasyncSync(journal);
  };
}

/** With a socket as its stdin, which is the default, bash may read `~/.bashrc`. That would slow the baseline. */
function runTrue() {
  return new Promise((done) => spawn("bash", ["-c", "true"], { stdio: ["ignore", "pipe", "pipe"] }).on("close", done));
}

/** @type {(measure: (persistence: import("@catalyst/persistence").StatePersistence, state: import("@catalyst/definition").PlaybookState) => Promise<Times>) => Promise<Times>} */
async function withState(measure) {
  /** @type {import("@catalyst/persistence")} */
  const { StatePersistence } = await import(built("persistence"));
  const variables = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, at) => [`name-${at}`, { text: "x".repeat(75), at }]),
  );
  const state = {
    playbookName: "bench",
    runId: "r",
    startTime: new Date().toISOString(),
    inputs: {},
    completedSteps: [],
    currentStepName: "",
  };
  return measure(new StatePersistence(".xe/runs", { onWarning() {} }), { ...state, variables, status: "completed" });
}

/** @type {Record<string, () => Promise<Times>>} */
const TASKS = {
  var: () => inLoop({ action: "var", config: { name: "last", value: "{{item}}" } }),
  bash: () => inLoop({ action: "bash", config: { code: "true" } }),
  bashes: () => inLoop({ action: "bash", config: { code: "true" } }, 8),
  effect: () => inLoop({ action: "nothing", config: {} }),
  effects: () => inLoop({ action: "nothing", config: {} }, 64),
  "file-write": () => inLoop({ action: "file-write", config: { path: "out/{{item}}.txt", content: "{{item}}" } }),
  append: () => bare(1, syncedAppend()),
  spawn() {
    const append = syncedAppend();
    return bare(1, (step) => {
      append(step);
      return runTrue();
    });
  },
  spawns: () => bare(8, runTrue),
  rename() {
    mkdirSync("out");
    const folder = openSync("out", "r");
    return bare(1, (step) => {
      writeFileSync("out/draft", `${step}`, { flush: true });
      renameSync("out/draft", `out/${step}.txt`);
      // Without this a power cut could undo the rename.
      fsyncSync(folder);
    });
  },
  serialize: () => withState((_, state) => time(async () => JSON.stringify(state, null, 2))),
  write: () => withState((persistence, state) => time(() => persistence.save(state))),
  archive: () =>
    withState((persistence, state) => persistence.save(state).then(() => time(() => persistence.archive("r")))),
  list: () =>
    withState(async (persistence, state) => {
      for (let at = 0; at < 100; at++)
        await persistence.save({ ...state, variables: {}, runId: `r${at}`, status: "paused" });
      return time(() => persistence.listActiveRuns());
    }),
};
console.log(JSON.stringify(await TASKS[task]?.()));
