import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { CatalystError } from "@catalyst/definition";
import { expect, test } from "vitest";
import { remoteEffects } from "../../src/internal.js";
import { workbench } from "../workbench.js";

const SECRET = "s3cr3t-T0ken";
const copy = (data) => JSON.parse(JSON.stringify(data));

/** A walker whose effects are made by another engine, with only JSON between them. */
function apart(source, { env = {}, workerEnv = env, lose = () => false } = {}) {
  const worker = workbench("", { env: workerEnv, actions: [bash] });
  const wire = [];
  const dispatcher = {
    recovers: (action) => action === "post",
    async dispatch(request, signal) {
      const reply = await worker.engine().performer.perform(copy(request), { signal });
      wire.push(request, reply);
      return copy(lose(request) ? { notes: reply.notes } : reply);
    },
    reveal: (request) => worker.engine().performer.reveal(copy(request)),
  };
  const walker = workbench(source, { env, interceptors: [remoteEffects(dispatcher)], actions: [bash] });
  const add = (name, action) => [worker, walker].map((bench) => bench.add(name, action));
  return { walker, worker, wire, add };
}

test("values, writes, logs, output, errors and the queue all cross over", async () => {
  const { walker, worker, wire, add } = apart(`
queue: main
steps:
  - {name: a, bash: "printf %s {{inputs}}", queue: other}
  - note: ~
  - {name: bad, work: bad, errorPolicy: Continue}
  - return: ["{{a.stdout}}", "{{made}}", "{{bad}}", "\${{ logs().map((entry) => entry.message) }}"]`);
  add("note", {
    async execute(_config, { variables, logger, reportSpending }) {
      variables.set("made", variables.get("a").exitCode);
      logger.display("shown");
      logger.info("logged");
      reportSpending({ tokens: 3 });
      return {};
    },
  });
  worker.broken.add("bad");
  expect((await walker.run()).outputs.result).toEqual(["{}", 0, "bad", ["logged", "bad broke"]]);
  expect(wire.flatMap(({ queue }) => queue ?? [])).toEqual(["other", "main", "main"]);
  expect([walker.ran, (await walker.report()).spending]).toEqual([[], { tokens: 3 }]);
  expect(walker.events).toContainEqual({ type: "output", step: "a", stream: "stdout", text: "{}" });
});

test("an attempt that is lost counts as interrupted", async () => {
  const lost = new Set();
  const { walker, worker } = apart("steps: [safe: a, {name: b, work: b}]", {
    lose: ({ path }) => !lost.has(path) && lost.add(path),
  });
  expect((await walker.run()).waiting).toMatchObject([{ step: "b", kind: "outcome-unknown" }]);
  expect(worker.ran).toEqual(["a", "a", "b"]);
});

test.each([
  [async (_config, { progress }) => ({ value: progress }), { outputs: { result: "posted" } }],
  [async () => undefined, { outputs: { result: "again" } }],
  [() => Promise.reject(new Error("offline")), { waiting: [{ kind: "outcome-unknown" }] }],
])("recover settles a lost attempt, and knows its progress (%#)", async (recover, expected) => {
  let calls = 0;
  const { walker, add } = apart("steps: [{name: a, post: ~}, return: '{{a}}']", { lose: () => calls++ === 0 });
  add("post", {
    recover,
    execute: async (_config, { recordProgress }) => recordProgress("posted").then(() => ({ value: "again" })),
  });
  expect(await walker.run()).toMatchObject(expected);
});

test("no secret crosses over, and each side reads its own", async () => {
  const { walker, worker, wire, add } = apart(
    `
secrets: [TOKEN]
inputs: [{string: api-key, secret: true}]
steps:
  - {name: made, vault: ~, secret: true, idempotent: true}
  - {vault: fail, secret: true, idempotent: true, errorPolicy: Ignore}
  - checkpoint: x
  - work: "{{TOKEN}} \${{ TOKEN.toUpperCase() }} {{api-key}} {{made}}"`,
    { env: { TOKEN: SECRET, API_KEY: "key-0a1b2c" } },
  );
  add("vault", {
    execute: async (config) => ({
      value: "from-the-vault",
      error: config === "fail" ? new CatalystError("from-the-vault", "Shut") : undefined,
    }),
  });
  const inputs = { "api-key": "key-0a1b2c" };
  await walker.run(inputs);
  expect((await walker.approve(undefined, { inputs })).status).toBe("completed");
  expect(worker.ran).toEqual([`${SECRET} ${SECRET.toUpperCase()} key-0a1b2c from-the-vault`]);
  expect(JSON.stringify(wire)).not.toMatch(/s3cr3t|0a1b2c|from-the-vault/i);
});

test.each([
  ["secrets: [TOKEN]\nsteps: [work: a]", "SecretMissing"],
  ["steps: [unshared: ~]", "UnknownAction"],
  ["steps: [needy: ~]", "MissingDependency"],
  ["steps: [odd: ~]", "ValueNotData"],
  ["inputs: [{string: s, default: x}]\nsteps: [{bash: 'true', strict: '{{s}}'}]", "InvalidConfig"],
  ["steps: [{var: big, value: \"${{ 'x'.repeat(5000) }}\"}, peek: {}]", "VariableNotSent"],
  ["steps: [{try: [work: a], secret: true}]", "SecretNotRepeatable"],
  ["steps: [{work: stuck, timeout: 20}]", "StepTimeout"],
])("%j fails with %s", async (source, code) => {
  const { walker, worker, add } = apart(source, { env: { TOKEN: SECRET }, workerEnv: {} });
  const idle = { execute: async () => ({}) };
  walker.add("unshared", idle).add("needy", idle);
  worker.add("needy", { ...idle, dependencies: { env: [{ name: "NEEDED" }] } }).stuck.add("stuck");
  add("odd", { execute: async () => ({ value: 1n }) });
  add("peek", {
    configSchema: { type: "object" },
    setsVariables: false,
    execute: async (_config, { variables }) => ({ value: variables.get("big") }),
  });
  expect((await walker.run()).error.code).toBe(code);
});

test("what cannot run apart is refused before the run", async () => {
  const { walker } = apart("steps: [{work: a, secret: true}, twice: ~]");
  const { diagnostics } = await walker
    .add("twice", { run: async () => ({ status: "completed" }) })
    .run()
    .catch((error) => error);
  expect(diagnostics.map(({ code }) => code)).toEqual(["SecretNotRepeatable", "FlowNotPortable"]);
});

test("a drained run finishes its effects in flight, starts no more, and goes on unchanged", async () => {
  const drain = new AbortController();
  const bench = workbench("steps: [{for-each: n, in: [a, b, c], maxParallel: 2, steps: [work: '{{n}}']}]");
  const onEvent = ({ type, effect }) => type === "step-start" && effect && drain.abort();
  expect((await bench.run({}, { drain: drain.signal, onEvent })).status).toBe("interrupted");
  expect(bench.ran).not.toContain("c");
  bench.edit("work:", "wrok:");
  expect((await bench.resume({ unchanged: true })).status).toBe("completed");
  expect(bench.ran.sort()).toEqual(["a", "b", "c"]);
});
