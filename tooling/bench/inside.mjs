// One measurement in a process of its own, without its start-up. It prints the wall time and this process's CPU
// time in milliseconds, for a step where it has steps.
import { spawn } from "node:child_process";
import { fdatasyncSync, openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [task = "", count, checkout] = process.argv.slice(2);
const steps = Number(count);

/** @typedef {import("./measure.mjs").Times} Times */

/** @type {(work: () => Promise<unknown>) => Promise<Times>} */
async function time(work) {
  const [began, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { wall: (performance.now() - began) / (steps || 1), cpu: (user + system) / 1000 / (steps || 1) };
}

/** @type {(name: string) => string} */
const built = (name) => pathToFileURL(`${checkout}/packages/${name}/dist/index.js`).href;

/** @type {(step: import("@catalyst/definition").PlaybookStep) => Promise<Times>} */
async function inLoop(step) {
  /** @type {import("@catalyst/cli")} */
  const { createCatalyst } = await import(built("cli"));
  const catalyst = await createCatalyst({ root: "." });
  const loop = { action: "for-each", config: { in: "{{items}}", steps: [step] } };
  return time(async () => {
    const { status } = await catalyst.run(
      { name: "bench", inputs: [{ name: "items", type: "list" }], steps: [loop] },
      { items: [...Array(steps).keys()] },
    );
    if (status !== "completed") throw new Error(`The run is ${status}.`);
  });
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
  async spawn() {
    const journal = openSync("journal", "a");
    return time(async () => {
      for (let step = 0; step < steps; step++) {
        writeSync(journal, `{"step":${step}}\n`);
        fdatasyncSync(journal);
        await new Promise((resolve) => spawn("bash", ["-c", "true"]).on("close", resolve));
      }
    });
  },
  async langgraph() {
    const peer = createRequire(new URL("../../.tools/peers/package.json", import.meta.url));
    const { Annotation, END, START, StateGraph } = peer("@langchain/langgraph");
    const { SqliteSaver } = peer("@langchain/langgraph-checkpoint-sqlite");
    const graph = new StateGraph(Annotation.Root({ last: Annotation() }))
      .addNode("set", (/** @type {{last: number}} */ { last }) => ({ last: last + 1 }))
      .addEdge(START, "set")
      .addConditionalEdges("set", (/** @type {{last: number}} */ { last }) => (last < steps ? "set" : END))
      .compile({ checkpointer: SqliteSaver.fromConnString("checkpoints.db") });
    return time(() => graph.invoke({ last: 0 }, { recursionLimit: steps + 10, configurable: { thread_id: "1" } }));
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
