import { tmpdir } from "node:os";
import { join } from "node:path";
import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { ACTION_REGISTRY as file } from "@catalyst/actions-file";
import { ACTION_REGISTRY as script } from "@catalyst/actions-script";
import { StateError } from "@catalyst/definition";
import { describe, expect, test } from "vitest";
import { MemoryRunStore } from "../../src/journal/memory-store.js";
import { workbench } from "../workbench.js";

const actions = [bash, file, script];

test("a report has each step's attempts, and forgets what --from threw away", async () => {
  const bench = workbench(`
steps:
  - {name: each, for-each: n, in: [a, b], steps: [{name: s, work: "{{n}}", errorPolicy: Break}]}
  - {name: tried, try: [{name: c, work: c, errorPolicy: {retryCount: 1}}]}
  - {name: ask, checkpoint: x}
  - {name: end, return: 1}`);
  bench.broken.add("b").add("c");
  await bench.run({}, { labels: { team: "web" } });
  const statuses = async () =>
    (await bench.report()).steps.map(({ path, status, attempts }) => `${path} ${status} ${attempts.length}`);
  expect(await statuses()).toEqual([
    "each completed 1",
    "each/0/s completed 1",
    "each/1/s failed 1",
    "tried failed 1",
    "tried/c failed 2",
  ]);
  expect(await bench.engine().runs()).toMatchObject([{ labels: { team: "web" }, currentStepName: "tried/c" }]);
  bench.broken.clear();
  await bench.resume({ from: "each/1/s" });
  expect((await statuses()).slice(2)).toEqual([
    "each/1/s completed 1",
    "tried completed 1",
    "tried/c completed 1",
    "ask waiting 1",
  ]);
  const { runId } = await bench.approve();
  expect((await bench.engine().report(runId, { values: false })).steps.at(-1)).toMatchObject({
    path: "end",
    status: "completed",
  });
});

test("the snapshot stays small, however large the values and however many the waits", async () => {
  const bench = workbench(
    "inputs: [string: big, list: items]\nsteps: [{for-each: n, in: '{{items}}', maxParallel: 4, steps: [{checkpoint: x, when: n > 0}, {wait: 1h, when: n == 0}]}]",
  );
  await bench.run({ big: "x".repeat(300_000), items: [...Array(250).keys()].reverse() });
  const [state] = await bench.engine().runs();
  expect([state.waiting.length, state.waiting[0].kind, state.inputs.big]).toEqual([
    200,
    "timer",
    { $ref: expect.stringContaining("journal") },
  ]);
  await expect(bench.approve()).rejects.toMatchObject({ guidance: expect.stringContaining("239 more") });
  expect((await bench.cancel()).status).toBe("cancelled");
});

describe("a run with no journal", () => {
  async function withLegacy(legacy) {
    const store = new MemoryRunStore();
    const writer = { ...(await store.create({ runId: "old", startTime: 0 })), legacy };
    Object.assign(store, { open: async () => writer, read: async () => writer, holder: async () => undefined });
    return workbench("steps: [work: a]", { store }).engine();
  }
  const saved = {
    runId: "old",
    playbookName: "main",
    startTime: "2026-01-01T00:00:00.000Z",
    inputs: { a: 1 },
    currentStepName: "a",
  };

  test.each([
    [{ status: "running" }, { status: "interrupted", error: null }],
    [
      { status: "failed", error: { code: "X", message: "m" } },
      { status: "failed", error: { code: "X", guidance: "", step: "a" } },
    ],
  ])("that the original Catalyst left as %j is shown, and can be cancelled", async (state, shown) => {
    const engine = await withLegacy({ ...saved, ...state });
    expect(await engine.report("old")).toMatchObject({ ...shown, playbookName: "main", inputs: { a: 1 }, steps: [] });
    expect(await engine.runs()).toMatchObject([{ status: shown.status }]);
    expect((await engine.cancel("old")).status).toBe("cancelled");
  });

  test("that never began cannot be resumed, only cancelled", async () => {
    const engine = await withLegacy(undefined);
    expect(await engine.report("old")).toMatchObject({ playbookName: "", inputs: {}, startTime: 0 });
    await expect(engine.resume("old")).rejects.toMatchObject({ code: "RunNotStarted" });
    expect((await engine.cancel("old")).status).toBe("cancelled");
  });
});

test.each([
  ["saveSnapshot", "snapshot could not be written"],
  ["close", "could not be moved"],
])("a failure of %s only warns, once", async (method, words) => {
  const store = new MemoryRunStore();
  const create = store.create.bind(store);
  store.create = async (options) => ({
    ...(await create(options)),
    [method]: () => Promise.reject(new StateError("No.", "StateDiskFull")),
  });
  const bench = workbench("steps: [work: a]", { store });
  expect((await bench.run()).status).toBe("completed");
  expect(bench.events.filter(({ type }) => type === "warning")).toMatchObject([
    { message: expect.stringContaining(words) },
  ]);
});

test.each([
  ["{bash: 'echo out; echo err >&2; exit 1'}", /"bash: echo out.*\nout\nerr$/s],
  ["{bash: 'seq 9000; exit 1'}", /\n1\n2\n.*….*\n9000$/s],
  ["{file-exists: 'no-such-{{n}}'}", /"file-exists: no-such-3" did not pass/],
  ["{name: own, throw: No}", /"own" did not pass: The playbook threw No/],
])("the gate %s says why it did not pass", async (gate, words) => {
  const bench = workbench(`steps: [{name: n, var: x, value: 3, gates: [${gate}]}]`, { actions });
  expect((await bench.run()).error.message).toMatch(words);
});

test("a checkpoint as a gate can be rejected, asked again and cancelled", async () => {
  const bench = workbench("steps: [{work: a, checkpoint: true}]\nfinally: [log-info: over]");
  await bench.run();
  expect((await bench.reject()).error.code).toBe("CheckpointRejected");
  expect((await bench.resume()).status).toBe("paused");
  expect([(await bench.cancel()).status, bench.ran]).toEqual(["cancelled", ["a"]]);
});

test("a computed value is bent to the type that its action asks for", async () => {
  const bench = workbench(
    `inputs: [{string: yes, default: "yes"}, {list: items, default: [1]}, string: unset]
steps:
  - {name: a, bash: "false; printf %s $N", strict: "{{unset}}", env: {N: "{{items}}"}}
  - {name: b, bash: "false; true", strict: "{{yes}}", errorPolicy: Ignore}
  - return: ["{{a.stdout}}", "{{b.exitCode}}"]`,
    { actions },
  );
  expect((await bench.run()).outputs.result).toEqual(["[1]", 1]);
});

test("an agent's step is checked for its conversation, and for what the machine lacks", async () => {
  class Agent {
    static agent = true;
    static missing = ({ key }) =>
      key === "crash"
        ? key()
        : key
          ? [{ code: "MissingDependency", message: `No ${key}.`, at: key === "here" ? ["key"] : undefined }]
          : undefined;
    async execute() {}
  }
  const steps =
    "[{name: first, ai: text}, ai: {key: crash}, ai: {continue: first}, ai: {continue: frist}, ai: {key: here}, {ai: {key: later}, when: true}]";
  const { diagnostics } = await workbench(`steps: ${steps}`)
    .add("ai", Agent)
    .run()
    .catch((error) => error);
  expect(diagnostics.map(({ code, severity }) => `${severity} ${code}`)).toEqual([
    "error UnknownStep",
    "error MissingDependency",
    "warning MissingDependency",
  ]);
});

test("code binds values into a script, reads a file as a step, and can be cancelled", async () => {
  const engine = workbench("", { actions }).engine();
  const seen = [];
  const execute = async (_inputs, { step, code, readFile }) => {
    seen.push((await step("say", "bash", code`printf %s ${"$(no)"}`, { timeout: "1m" })).stdout);
    seen.push(await readFile(join(tmpdir(), "no-such-file")).catch((error) => error.code));
    await step("ask", "checkpoint", "Go?");
  };
  const { runId } = await engine.run({ name: "code", execute });
  expect(seen).toEqual(["$(no)", "FileNotFound"]);
  expect((await engine.cancel(runId)).status).toBe("cancelled");
});
