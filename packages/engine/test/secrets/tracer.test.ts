import { ACTION_REGISTRY as bash } from "@catalyst/actions-bash";
import { ACTION_REGISTRY as http } from "@catalyst/actions-http";
import { describe, expect, test } from "vitest";
import { workbench } from "../workbench.js";

const TOKEN = "s3cr3t-T0ken-value";
const everything = async (bench, result) =>
  [await bench.journal(), JSON.stringify([result, bench.events, await bench.report()])].join();

/** `vault` gives each of `values` in turn, and then keeps to the last. */
const withVault = (bench, ...values) =>
  bench.add("vault", { execute: async () => ({ value: values.length > 1 ? values.shift() : values[0] }) });
const VAULT = "{name: login, vault: ~, secret: true, idempotent: true}";

describe("a value that only looks like a secret", () => {
  test("a child's text is stored as it is, and its finished step does not run again", async () => {
    const bench = workbench({
      main: `steps: [${VAULT}, playbook: child]`,
      child: "steps: [work: migrate prod, checkpoint: Go?]",
    });
    await withVault(bench, { env: "prod", key: TOKEN }, { env: "test", key: TOKEN }).run();
    expect([(await bench.approve()).status, bench.ran]).toEqual(["completed", ["migrate prod"]]);
    expect(await bench.journal()).toContain('"migrate prod"');
  });

  test.each(["child5", "'child5{{none}}'"])(
    "a child that is called as %s goes on when the secret 5 changes",
    async (name) => {
      const bench = workbench(
        {
          main: `secrets: [TOKEN]\nsteps: [{var: none, value: "\${{ TOKEN.slice(0, 0) }}"}, {playbook: ${name}, inputs: {key: "{{TOKEN}}"}}]`,
          child5: "inputs: [string: key]\nsteps: [work: migrate, checkpoint: Go?]",
        },
        { env: { TOKEN: "5" } },
      );
      await bench.run();
      bench.env.TOKEN = "4";
      expect([(await bench.approve()).status, bench.ran]).toEqual(["completed", ["migrate"]]);
    },
  );

  test("a secret step's headers, stderr and short parts change and mask nothing", async () => {
    const reply = (left) => ({
      body: TOKEN,
      n: left,
      stderr: "in eu-west-1",
      headers: { "x-ratelimit-remaining": left },
    });
    const bench = workbench(`inputs: [number: replicas, string: version, string: region]
steps:
  - ${VAULT}
  - {name: made, work: "{{login.body}}", value: "{{version}} in eu-west-1"}
  - {var: both, value: ["{{replicas}}", "{{login.n}}"]}
  - checkpoint: Go?
  - work: "{{both}}"
  - return: {replicas: "{{replicas}}", made: "{{made}}", token: "{{login.body}}"}`);
    await withVault(bench, reply("5"), reply("4")).run({ replicas: 5, version: "v1.5.0" });
    expect((await bench.approve()).outputs).toEqual({ replicas: 5, made: "v1.5.0 in eu-west-1", token: "***" });
    expect(bench.ran.at(-1)).toBe("5,4");
  });

  test.each(["5", "prod", "release-2a"])("stays when the variable %s changes, which is still hidden", async (word) => {
    const bench = workbench(
      `secrets: [WORD]
inputs: [{string: given, default: "${word}"}]
steps:
  - {name: open, bash: "printf %s ${word}"}
  - {name: closed, bash: 'printf %s "$WORD"'}
  - {for-each: item, in: ["{{given}}", "{{WORD}}"], steps: [checkpoint: x, work: "{{item}}"]}
  - work: "{{open.stdout}} {{closed.stdout}} {{inputs.given}}"`,
      { env: { WORD: word }, actions: [bash] },
    );
    await bench.run();
    expect((await bench.report()).steps.slice(0, 2).map(({ value }) => value.stdout)).toEqual([word, "***"]);
    bench.env.WORD = "other";
    await bench.approve();
    await bench.approve();
    expect(bench.ran).toEqual([word, "other", `${word} other ${word}`]);
  });

  test("a lock has one name, whatever the run's secrets are, and none of them is in it", async () => {
    const locks = '["deploy-prod", "${{ KEY.toUpperCase() }}"]';
    const bench = workbench(`secrets: [WORD, KEY]\nlocks: ${locks}\nsteps: [checkpoint: x]`, {
      env: { WORD: "prod", KEY: TOKEN },
    });
    await bench.run();
    expect(JSON.parse(await bench.journal()).find(({ type }) => type === "run").locks).toEqual(["deploy-prod", "***"]);
  });

  test("a code playbook goes on, although a later secret holds a word of an earlier call", async () => {
    const bench = withVault(workbench(""), { word: "production-1" });
    const execute = async (_inputs, { step }) => {
      await step("first", "work", "production-1");
      const { word } = await step("login", "vault", {}, { secret: true, idempotent: true });
      await step("second", "work", word);
      await step("ask", "checkpoint", "Go?");
    };
    const playbook = { name: "code", execute };
    const { runId } = await bench.engine().run(playbook);
    const { status } = await bench.engine().answer(runId, { decision: "approve", playbook });
    expect([status, bench.ran.length]).toEqual(["completed", 2]);
  });
});

describe("a secret step's value that is given again", () => {
  const map = { user: "deployer", password: "correct-h0rse" };
  const text = JSON.stringify(map);
  const paused = async (value, use) => {
    const bench = workbench(`steps: [{name: login, vault: ~, secret: true}, checkpoint: x, work: "${use}"]`);
    await withVault(bench, value).run();
    return bench;
  };

  test.each([
    ["a map, as JSON", map, "{{login.user}}:{{login.password}}", text],
    ["a map", map, "{{login.user}}:{{login.password}}", map],
    [
      "a command's output",
      { stdout: `${text}\n`, stderr: "note" },
      "${{ Object.values(JSON.parse(login.stdout)).join(':') }}",
      text,
    ],
    ["a reply", { body: text, bodyAsJson: map, headers: { a: "b" } }, "deployer:{{login.bodyAsJson.password}}", text],
  ])("may be %s", async (_what, value, use, given) => {
    const bench = await paused(value, use);
    await bench.approve(undefined, { inputs: { login: given } });
    expect(bench.ran).toEqual(["deployer:correct-h0rse"]);
  });

  test("is refused in another shape, and a part that is left out is an error to use", async () => {
    const bench = await paused(map, "{{login.password}}");
    await expect(bench.approve(undefined, { inputs: { login: "text" } })).rejects.toMatchObject({
      code: "SecretMissing",
    });
    const { error } = await bench.approve(undefined, { inputs: { login: '{"user": "deployer"}' } });
    expect([error.code, bench.ran]).toEqual(["SecretMissing", []]);
  });
});

describe("secret: true", () => {
  test("keeps a checkpoint's comment, which is given again", async () => {
    const bench = workbench(
      "steps: [{name: code, checkpoint: Code?, secret: true}, checkpoint: x, work: '{{code.textInput}}']",
    );
    await bench.run();
    expect((await bench.approve(undefined, { comment: "492 817" })).status).toBe("paused");
    await expect(bench.approve()).rejects.toMatchObject({ guidance: "Give it with -i code=VALUE." });
    const result = await bench.approve(undefined, { inputs: { code: "492 817" } });
    expect(bench.ran).toEqual(["492 817"]);
    expect(await everything(bench, result)).not.toContain("492 817");
  });

  test.each([
    [
      "a function's call",
      "{function: f, steps: [return: \"${{ seed + '-made' }}\"]}, {name: s, f: ~, secret: true}",
      "{{s.result}}",
      "abc-made",
    ],
    ["a child playbook", "{name: s, playbook: child, inputs: {seed: '{{seed}}'}, secret: true}", "{{s.out}}", "ABC"],
    ["a number", "{name: s, vault: ~, secret: true, idempotent: true}", "{{s}}", "918273645"],
    [
      "a computed number",
      "{name: s, var: n, value: '${{ seed.length * 306091215 }}', secret: true}",
      "{{n}}",
      "918273645",
    ],
    [
      "a loop",
      "{name: s, for-each: i, in: [1], secret: true, steps: [{var: v, value: \"${{ seed + i + '!' }}\"}]}",
      "{{v}}",
      "abc1!",
    ],
  ])("works on %s", async (_what, steps, use, secret) => {
    const bench = workbench({
      main: `inputs: [string: seed]\nsteps: [${steps}, checkpoint: x, work: "${use}"]`,
      child: "inputs: [string: seed]\nsteps: [return: {out: '${{ seed.toUpperCase() }}'}]",
    });
    await withVault(bench, 918273645).run({ seed: "abc" });
    const result = await bench.approve();
    expect(bench.ran).toEqual([secret]);
    expect(await everything(bench, result)).not.toContain(secret);
  });

  test("keeps numbers and keys within a map, and the names that it is used for", async () => {
    const value = { pin: 918273645, k3y0fth3m4p12: true };
    const bench = workbench(
      `steps: [${VAULT}, {var: "\${{ Object.keys(login)[1] }}", value: 1}, checkpoint: x, work: "{{login}}!"]`,
    );
    await withVault(bench, value).run();
    const result = await bench.approve();
    expect(bench.ran).toEqual([`${JSON.stringify(value)}!`]);
    expect(await everything(bench, result)).not.toMatch(/918273645|k3y0fth3/);
  });
});

test.each([
  ["an expression", "work: '${{ JSON.parse(TOKEN) }}'", TOKEN],
  ["a condition", "{work: a, when: 'JSON.parse(TOKEN).ok'}", TOKEN],
  ["an action", "{parse: '{{TOKEN}}'}", TOKEN],
  ["a request", "{http-post: '{{TOKEN}}', retries: 0}", "http://127.0.0.1:9/hooks/s3cr3t-T0ken?wait=true"],
])("no part of a secret is in the error of %s", async (_what, step, secret) => {
  const bench = workbench(`secrets: [TOKEN]\nsteps: [${step}]`, { env: { TOKEN: secret }, actions: [http] });
  const result = await bench.add("parse", { execute: async (text) => JSON.parse(text) }).run();
  expect(result.error.message).toContain("***");
  expect(await everything(bench, result)).not.toContain("s3cr3t");
});

test.each([
  ["lines", "first line of it\r\nsecond line of it\r\nok", "grep line"],
  ["assignments", "USER=me\nPASSWORD=line of it", "sed -n s/PASSWORD=//p"],
  ["JSON", '{"user": "me", "password": "line of it"}', "cut -d: -f3"],
])("what a program takes from a secret of %s is masked", async (_what, secret, filter) => {
  const bench = workbench(
    `secrets: [KEY]\nsteps: [{name: a, bash: 'printenv K""EY | ${filter}'}, checkpoint: x, work: "{{a.stdout}}"]`,
    {
      env: { KEY: secret },
      actions: [bash],
    },
  );
  await bench.run();
  const result = await bench.approve();
  expect(bench.ran[0]).toContain("line of it");
  expect(await everything(bench, result)).not.toContain("line of it");
});

test("a short part of a secret is masked in the output of a step that was given it, and of no other", async () => {
  const bench = workbench(`steps: [${VAULT}, bash: "echo is {{login.word}}", bash: "printf 'ab%s' cd"]`, {
    actions: [bash],
  });
  await withVault(bench, { word: "abcd" }).run();
  expect(bench.events.flatMap(({ type, text }) => (type === "output" ? text : [])).join("")).toBe("is ***\nabcd");
});
