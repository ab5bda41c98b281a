import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCatalyst, createWorkbench } from "@catalyst/cli";
import { parsePlaybook } from "@catalyst/yaml";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { differences } from "../src/difference.js";
import { createActionHarness, testPlaybook } from "../src/index.js";
import { whatIf } from "../src/internal.js";

const root = mkdtempSync(join(tmpdir(), "catalyst-testing-"));
afterAll(() => rmSync(root, { recursive: true }));
const catalyst = await createCatalyst({ root, env: { PATH: process.env.PATH } });
const workbench = createWorkbench(catalyst);
const load = (text) => parsePlaybook(`name: subject\n${text}`, { actions: catalyst.actions });
const run = (text, rest = {}) => testPlaybook(workbench, { playbook: load(text).playbook, ...rest });

test("sleeps, backoffs, timeouts and a month's wait all pass in virtual time", async () => {
  const text = `steps:
  - wait: 45s
  - { name: flaky, bash: x, errorPolicy: { default: { action: Stop, retryCount: 2, delay: 10m } } }
  - wait: 30d
  - { name: ask, checkpoint: Go?, default: continue, timeout: 1w }
  - { name: slow, timeout: 2h, try: [{ name: quick, bash: x }, { name: stuck, bash: x }] }`;
  const stubs = [
    { step: "flaky", times: 2, error: "Boom" },
    { step: "flaky" },
    { step: "quick", takes: "1h" },
    { step: "stuck", takes: "5h" },
  ];
  const { steps } = await run(text, {
    stubs,
    expect: { error: { code: "StepTimeout", step: "slow" }, steps: { flaky: { times: 3 } } },
  });
  const took = (name) =>
    steps.filter(({ path }) => path === name).map(({ startTime, endTime }) => (endTime - startTime) / 3_600_000);
  expect([took("ask"), took("slow/quick"), took("slow")]).toEqual([[168], [1], [2]]);
});

test("an effect with no stub fails the test, even where the playbook would catch its error", async () => {
  await expect(run("steps: [{ name: wipe, file-delete: x, errorPolicy: Ignore }]")).rejects.toThrow(
    '"wipe" (file-delete) has no stub',
  );
  await expect(
    run("steps: [{ name: a, bash: one }]", { stubs: [{ step: "a", config: { code: "two" } }] }),
  ).rejects.toThrow('- expected: "two"\n+ received: "one"');
});

test("a stub, an answer or an expectation that checks nothing fails the test", async () => {
  const text = "steps: [{ name: hello, display: Hi }]";
  await expect(run(text, { stubs: [{ action: "bash" }] })).rejects.toThrow('"bash" was never used');
  await expect(run(text, { answers: [{ approve: "review" }] })).rejects.toThrow("never asked for");
  await expect(run(text, { expect: { notRan: ["helo"] } })).rejects.toThrow('Did you mean "hello"');
  await expect(run(text, { expect: { output: {} } })).rejects.toThrow('Did you mean "outputs"');
  await expect(run(text, { expect: { ran: ["hello", "hello"] } })).rejects.toThrow("not in that place");
  await expect(run(text, { files: { "../out": "" } })).rejects.toThrow("a path inside the folder");
});

test("a stubbed step is still held to its action's schema, and secrets survive a pause", async () => {
  await expect(run("steps: [{ github-pr-get: abc }]", { stubs: [{ action: "github-pr-get" }] })).rejects.toThrow(
    "must be a number",
  );
  const text =
    "secrets: [KEY]\ninputs: [{ string: pin, secret: true }]\nsteps: [{ name: ask, checkpoint: Go? }, { name: use, bash: 'echo {{KEY}} {{pin}}' }]";
  const stubs = [{ step: "use", config: { code: "echo made-up-key 123456" } }];
  await run(text, { env: { KEY: "made-up-key" }, inputs: { pin: "123456" }, stubs, answers: [{ approve: "ask" }] });
});

test("any value matches itself, and no other", () => {
  const same = (a, b) => differences(a, b, "value").length === 0;
  fc.assert(
    fc.property(fc.jsonValue(), (value) => same(value, structuredClone(value)) && !same([value], [value, value])),
    { seed: 7 },
  );
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom("a", "\n") }),
      fc.string({ unit: fc.constantFrom("a", "\n") }),
      (a, b) => same(a, b) === (a === b),
    ),
    { seed: 7 },
  );
});

test("what-if follows what is known, and shows both ways of what is not", async () => {
  const playbook = load(`inputs: [{ string: env, default: prod }]
steps:
  - { name: probe, bash: "ping {{env}}" }
  - { name: known, if: "env === 'test'", then: [{ name: never, bash: x }] }
  - { name: bail, when: "probe.exitCode !== 0", throw: Down }
  - name: pick
    if: probe.stdout.includes('up')
    then: [{ var: way, value: up }, { name: leave, return: { at: "{{env}}" } }]
    else: [{ var: way, value: down }]
  - { name: each, for-each: host, in: "\${{ probe.stdout.split(',') }}", steps: [{ name: save, file-write: "{{env}}/{{host}}.txt", content: "{{way}}" }] }
  - function: again
    steps: [{ name: look, bash: x }, { if: look.stdout, then: [{ again: ~ }] }]
  - again: ~
  - { name: ask, checkpoint: Go? }`);
  const { steps, error } = await whatIf(workbench, playbook, {});
  const named = Object.fromEntries(steps.map((step) => [step.name, step]));
  expect([error, named.never, steps.filter(({ name }) => name === "look").length]).toEqual([null, undefined, 2]);
  expect(named).toMatchObject({
    probe: { runs: "yes", config: { code: "ping prod" }, touches: "runs code" },
    bail: { runs: "maybe", undecided: { by: "when" } },
    pick: { undecided: { by: "condition", on: "probe.stdout.includes('up')" } },
    leave: { runs: "maybe", config: { at: "prod" } },
    save: { config: { content: "⟨way⟩" }, touches: "changes prod/⟨host⟩.txt" },
    ask: { runs: "yes", touches: "waits for a person" },
  });
});

test("what-if excuses what fails for want of a result, and still finds a failure that needs none", async () => {
  const playbook = load(`steps:
  - {name: a, bash: a}
  - script: "set('made', 1); return {{a}}"
  - {name: maybe, var: x, value: "{{made}}", when: a == 'a'}
  - {name: either, if: a == 'a', then: [{var: y, value: 1}], else: [throw: No]}
  - {name: rounds, loop: [bash: b], until: a == 'b', max: 9}
  - {name: child, playbook: "{{a}}"}
  - {name: typed, http-get: "https://example.test/{{y}}", retries: "{{a}}"}
  - {if: true, then: [checkpoint: x, wait: 1d, display: shown]}
  - throw: Last`);
  const { steps, error } = await whatIf(workbench, playbook, {});
  expect(error.code).toBe("Last");
  expect(steps.flatMap(({ path, undecided }) => (undecided ? `${path} ${undecided.by}` : []))).toEqual([
    "maybe when",
    "either condition",
    "rounds until",
    "child config",
  ]);
  expect(steps.find(({ name }) => name === "typed").config.url).toBe("https://example.test/⟨y⟩");
});

test("the harness runs an action as a step, and shows one that repeats itself after a lost reply", async () => {
  class Careless {
    static primaryProperty = "line";
    async execute({ line }, { cwd, logger, variables }) {
      appendFileSync(join(cwd, "ledger"), `${line}\n`);
      logger.info("Added");
      variables.set("last", line);
      return { value: true };
    }
  }
  class Careful extends Careless {
    async recover({ line }, { cwd }) {
      return readFileSync(join(cwd, "ledger"), "utf8").includes(line) ? { value: true } : undefined;
    }
  }
  for (const [Action, ledger] of [
    [Careless, "0\n{{x}}\nb\nb\n"],
    [Careful, "0\n{{x}}\nb\n"],
  ]) {
    const harness = createActionHarness(workbench, Action, { files: { ledger: "0\n" } });
    onTestFinished(harness.close);
    const outcome = {
      status: "completed",
      value: true,
      error: null,
      variables: { last: "{{x}}" },
      logs: [{ level: "info", message: "Added" }],
    };
    expect(await harness.run("{{a}}", { variables: { a: "{{x}}" } })).toEqual(outcome);
    expect([(await harness.runWithLostReply("b")).status, readFileSync(join(harness.cwd, "ledger"), "utf8")]).toEqual([
      "completed",
      ledger,
    ]);
  }
});
