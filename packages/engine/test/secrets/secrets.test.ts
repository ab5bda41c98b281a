import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const SECRET = "s3cr3t-T0ken/+value";

async function expectNoTrace(bench, result, ...texts) {
  const everything = [
    await bench.journal(),
    JSON.stringify([result, bench.events, await bench.report(), await bench.engine().runs()]),
  ].join();
  for (const text of [SECRET, ...texts]) expect(everything).not.toContain(text);
}

test("a value that holds a secret works after a resume, and the journal has none of it", async () => {
  const bench = workbench(
    `
secrets: [TOKEN]
steps:
  - {var: header, value: "Bearer {{TOKEN}}"}
  - {var: upper, value: "\${{ TOKEN.toUpperCase() }}"}
  - {var: letters, value: "\${{ TOKEN.split('') }}"}
  - {name: reply, work: x, value: {plain: fine, echo: "{{TOKEN}}"}}
  - {var: picked, value: "\${{ reply.plain }}"}
  - log-info: "{{header}}"
  - checkpoint: "Use {{upper}}?"
  - work: "{{header}} {{upper}} \${{ letters.join('') }} {{reply.echo}}"
  - return: {header: "{{header}}", picked: "{{picked}}"}`,
    { env: { TOKEN: SECRET } },
  );
  await bench.run();
  delete bench.env.TOKEN;
  await expect(bench.approve()).rejects.toMatchObject({
    code: "SecretMissing",
    message: expect.stringContaining("TOKEN"),
  });
  bench.env.TOKEN = SECRET;
  const result = await bench.approve();
  expect(bench.ran.at(-1)).toBe(`Bearer ${SECRET} ${SECRET.toUpperCase()} ${SECRET} ${SECRET}`);
  expect(result.outputs).toEqual({ header: "Bearer ***", picked: "fine" });
  await expectNoTrace(bench, result, SECRET.toUpperCase(), '"s","3","c"');
});

test("a secret input is given again, may have changed, and is named when it is missing", async () => {
  const bench = workbench(
    "inputs: [{string: key, secret: true}, {number: pin, secret: true}, {string: plain}]\nsteps: [{var: url, value: 'k={{key}}'}, checkpoint: x, work: '{{url}} ${{ pin + 1 }}']",
  );
  await bench.run({ key: SECRET, pin: 987654, plain: "p" });
  await expect(bench.approve()).rejects.toMatchObject({
    code: "SecretMissing",
    guidance: expect.stringContaining("-i key="),
  });
  await expect(bench.resume({ inputs: { plain: "q" } })).rejects.toMatchObject({ code: "UnknownInput" });
  const result = await bench.approve(undefined, { inputs: { key: "rotated-key" }, askSecret: async () => "987654" });
  expect(bench.ran).toEqual(["k=rotated-key 987655"]);
  await expectNoTrace(bench, result, "rotated-key", "987654");
});

test("a secret input that took its default needs nothing on resume", async () => {
  const bench = workbench(
    `inputs: [{string: key, secret: true, default: ${SECRET}}]\nsteps: [checkpoint: x, work: '{{key}}']`,
  );
  await bench.run();
  await expectNoTrace(bench, await bench.approve());
  expect(bench.ran).toEqual([SECRET]);
});

const vault = (bench) =>
  bench.add("vault", {
    async execute(_config, { output, logger }) {
      bench.ran.push("vault");
      output(SECRET);
      logger.info(SECRET);
      return {
        value: { stdout: `${SECRET}\n`, exitCode: 0 },
        error: bench.broken.has("vault") ? new Error(SECRET) : undefined,
      };
    },
  });
const fetching = (keys) =>
  vault(
    workbench(
      `steps: [{name: token, vault: ~, secret: true${keys}}, checkpoint: x, work: "\${{ token.stdout.trim() }}"]`,
    ),
  );

test("an idempotent secret step is run again on resume", async () => {
  const bench = fetching(", idempotent: true");
  await bench.run();
  await expectNoTrace(bench, await bench.approve());
  expect(bench.ran).toEqual(["vault", "vault", SECRET]);
});

test.each([
  ["inside", "/srv/app/inside"],
  ["../app-keys", "/srv/app-keys"],
])("a secret step in the folder %s is run again in that same folder", async (cwd, folder) => {
  const bench = workbench(
    `steps: [{name: key, where: ~, cwd: ${cwd}, secret: true, idempotent: true}, checkpoint: Go]`,
    { root: "/srv/app" },
  );
  const folders = [];
  bench.add("where", {
    async execute(_config, context) {
      folders.push(context.cwd);
      return { value: SECRET };
    },
  });
  await bench.run();
  await bench.approve();
  expect(folders).toEqual([folder, folder]);
});

test("any other secret step is asked for, or run again on request", async () => {
  const bench = fetching("");
  await bench.run();
  await expect(bench.approve()).rejects.toMatchObject({
    code: "SecretMissing",
    guidance: expect.stringContaining("--retry token"),
  });
  expect((await bench.resume({ retry: "token" })).status).toBe("paused");
  await expectNoTrace(bench, await bench.approve(undefined, { inputs: { token: SECRET } }));
  expect(bench.ran).toEqual(["vault", "vault", SECRET]);
});

test("a secret step that fails shows nothing, on its first run or a later one", async () => {
  const bench = fetching(", idempotent: true");
  bench.broken.add("vault");
  await expectNoTrace(bench, await bench.run());
  bench.broken.clear();
  await bench.resume();
  bench.broken.add("vault");
  const refusal = await bench.approve().catch((error) => error.toJSON());
  expect(refusal.code).toBe("SecretMissing");
  await expectNoTrace(bench, refusal);
});

test("a secret var, a child's secret input and an action's own token are masked too", async () => {
  const bench = workbench({
    main: `inputs: [{string: half, default: -T0ken/+value}]
steps:
  - {var: joined, value: "s3cr3t{{half}}", secret: true}
  - {playbook: child, inputs: {key: "child{{half}}"}}
  - login: ~
  - work: "{{joined}}"`,
    child: "inputs: [{string: key, secret: true}]\nsteps: [checkpoint: '{{key}}', work: '{{key}}']",
  });
  bench.add("login", {
    async execute(_config, { secrets }) {
      secrets.add("found-by-the-action");
      return { value: "found-by-the-action" };
    },
  });
  await bench.run();
  await expectNoTrace(bench, await bench.approve(), "child-T0ken", "found-by-the-action");
  expect(bench.ran).toEqual(["child-T0ken/+value", SECRET]);
});

test("a value cannot pose as a reference to a secret", async () => {
  const forged = { $catalyst: { text: [{ secret: "env:TOKEN#" }] } };
  const bench = workbench("secrets: [TOKEN]\ninputs: [object: given]\nsteps: [checkpoint: x, work: 'is {{given}}']", {
    env: { TOKEN: SECRET },
  });
  await bench.run({ given: forged });
  await bench.approve();
  expect(bench.ran).toEqual([`is ${JSON.stringify(forged)}`]);
});

test("a secret that is not set refuses the run", async () => {
  await expect(workbench("secrets: [TOKEN]\nsteps: [work: a]").run()).rejects.toMatchObject({ code: "SecretMissing" });
});
