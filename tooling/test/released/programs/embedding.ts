import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ACTION_REGISTRY } from "@catalyst/actions-bash";
import { type Catalyst, createCatalyst, createWorkbench } from "@catalyst/cli";
import { type ActionContext, isDiagnosticsError, type Playbook, type PlaybookAction } from "@catalyst/definition";
import { type ExecutionResult, PlaybookEngine } from "@catalyst/engine";
import { guidedActions } from "@catalyst/guided";
import { createNodeHost } from "@catalyst/host";
import { FileRunStore, StatePersistence } from "@catalyst/persistence";
import { createTemplates } from "@catalyst/template";
import { createActionHarness, testPlaybook } from "@catalyst/testing";
import { toMermaid } from "@catalyst/ui";
import { parsePlaybook, playbookSchema } from "@catalyst/yaml";

class DoubleAction implements PlaybookAction<{ n: number }> {
  static readonly primaryProperty = "n";
  async execute({ n }: { n: number }, context: ActionContext) {
    context.logger.info("Doubling.");
    return { value: n * 2 };
  }
}

const TEXT = `name: ask
inputs: [{number: n, required: true}]
steps:
  - {name: twice, double: "{{n}}"}
  - {name: ask, checkpoint: Go on?}
  - {name: said, bash: "printf %s {{twice}}"}
  - return: {said: "{{said.stdout}}"}
`;
const root = resolve(mkdtempSync("project-"));
writeFileSync(join(root, "ask.yaml"), TEXT);

// Everything, in one call.
const catalyst: Catalyst = await createCatalyst({ root, env: { PATH: process.env.PATH } });
const asEngine: PlaybookEngine = catalyst;
assert.ok(asEngine instanceof PlaybookEngine);
catalyst.registerAction("double", DoubleAction);
assert.deepEqual(await catalyst.validate("ask.yaml"), []);
await assert.rejects(catalyst.run("ask.yaml"), isDiagnosticsError);
const events: string[] = [];
const paused: ExecutionResult = await catalyst.run(
  "ask.yaml",
  { n: 2 },
  { runId: "r", labels: { by: "me" }, onEvent: ({ type }) => void events.push(type) },
);
assert.deepEqual([paused.status, paused.waiting[0]?.step, events[0]], ["paused", "ask", "run-start"]);
assert.deepEqual(
  (await catalyst.runs()).map(({ runId, status }) => [runId, status]),
  [["r", "paused"]],
);
assert.deepEqual(await new StatePersistence(join(root, ".xe/runs")).listActiveRuns(), ["r"]);
assert.deepEqual((await catalyst.answer("r", { decision: "approve", by: "bot" })).outputs, { said: "4" });
const report = await catalyst.report("r", { values: true });
assert.deepEqual([report.labels, report.steps[0]?.value, report.steps[1]?.answers[0]?.by], [{ by: "me" }, 4, "bot"]);
assert.equal((await catalyst.status("r")).status, "completed");
assert.ok([...(await catalyst.store.read("r")).events()].length > 5);
assert.equal((await catalyst.loader.load("ask.yaml")).playbook.name, "ask");
assert.ok(catalyst.loader.list().length > 0);
assert.deepEqual([catalyst.root, catalyst.host.root, catalyst.evaluate("{{a}}", { a: 1 })], [root, root, 1]);
assert.match(toMermaid({ outline: await catalyst.outline("ask.yaml") }), /twice/);
const asked = await catalyst.run("ask.yaml", { n: 1 }, { ask: async () => ({ decision: "reject" }) });
assert.equal(asked.error?.code, "CheckpointRejected");
assert.equal((await catalyst.cancel(asked.runId)).status, "cancelled");

// Tests of a playbook and of an action.
const workbench = createWorkbench(catalyst);
await testPlaybook(workbench, {
  playbook: "ask.yaml",
  inputs: { n: 1 },
  stubs: [
    { action: "double", value: 2 },
    { action: "bash", value: { stdout: "stubbed" } },
  ],
  answers: [{ approve: "ask" }],
  expect: { outputs: { said: "stubbed" } },
});
const harness = createActionHarness(workbench, DoubleAction);
assert.equal((await harness.run({ n: 4 })).value, 8);
harness.close();

// Only the packages that are needed.
const store = new FileRunStore({ runsDir: join(root, "kept") });
const build = (): PlaybookEngine => {
  const engine = new PlaybookEngine({
    host: createNodeHost({ root }),
    templates: createTemplates(),
    store,
    actions: [ACTION_REGISTRY, guidedActions(store)],
  });
  engine.registerAction("double", DoubleAction);
  return engine;
};
const playbook: Playbook = parsePlaybook(TEXT, { actions: build().actions }).playbook;
const { runId } = await build().run(playbook, { n: 5 });
assert.deepEqual((await build().resume(runId, { executionMode: "autonomous" })).outputs, { said: "10" });
assert.match(JSON.stringify(playbookSchema(build().actions)), /"double"/);
console.log("only this");
