import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { has, tempProject, until } from "@catalyst/test-support";
import { startCluster } from "@catalyst/test-support/temporal";
import { parseData } from "@catalyst/yaml/internal";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const CASES = Object.entries(parseData(readFileSync(join(import.meta.dirname, "conformance.yaml"))).value);
const ENV = { TOKEN: "tok-9f8e7d6c5b" };

/** Runs one case in `cases/<name>` of a project, and holds it to its expected result. */
async function conform(
  project,
  name,
  { playbook, files = {}, inputs = {}, then = [], exits, outputs, error, ran },
  flags = [],
  runFlags = [],
) {
  const cwd = `cases/${name}`;
  const within = (steps) => steps?.map((step) => ({ ...step, cwd }));
  project.write(
    `${cwd}/it.json`,
    JSON.stringify({ name, ...playbook, steps: within(playbook.steps), finally: within(playbook.finally) }),
  );
  for (const [file, text] of Object.entries(files)) project.write(`${cwd}/${file}`, text);
  const given = Object.entries(inputs).flatMap(([key, value]) => ["-i", `${key}=${value}`]);
  const results = [
    await project.catalyst("run", `${cwd}/it.json`, "--run-id", name, "--json", "-q", ...given, ...flags, ...runFlags),
  ];
  for (const [command, ...rest] of then)
    results.push(await project.catalyst(command, name, ...rest, "--json", ...flags));

  expect(
    results.map(({ code }) => code),
    results.map(({ stderr }) => stderr).join(),
  ).toEqual(exits);
  if (outputs) expect(results.at(-1).json.outputs).toEqual(outputs);
  if (error) expect(results.at(-1).json.error).toMatchObject(error);
  if (ran) expect(project.lines(`${cwd}/ran`)).toEqual(ran);
}

describe("on this machine", () => {
  test.each(CASES)("%s", (name, expected) => conform(tempProject({}, ENV), name, expected));
});

describe.skipIf(!has("temporal"))("on Temporal", () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  let workspace: string;
  let flags: string[];
  const QUEUE = ["--queue", "main"];

  beforeAll(async () => {
    cluster = await startCluster();
    flags = ["--temporal", cluster.address];
    workspace = mkdtempSync(join(tmpdir(), "catalyst-workspace-"));
    mkdirSync(join(workspace, ".xe"));
    await cluster.worker(workspace, "main", { ...ENV, API_KEY: "key-0a1b2c3d" });
  });
  afterAll(async () => {
    await cluster?.stop();
    rmSync(workspace, { recursive: true, force: true });
  });

  /** A client in the worker's workspace, with none of its secrets. */
  function client(files = {}) {
    const project = tempProject();
    rmSync(project.root, { recursive: true });
    symlinkSync(workspace, project.root);
    for (const [file, text] of Object.entries(files)) writeFileSync(join(workspace, file), text);
    return {
      ...project,
      on: (...args: string[]) => project.catalyst(...args, "--json", ...flags, ...(args[0] === "run" ? QUEUE : [])),
    };
  }

  test.each(CASES)("%s", (name, expected) => conform(client(), name, expected, flags, QUEUE));

  test("secrets are read on the worker, and are in neither the history nor the workspace", async () => {
    const project = client({
      "key.yaml":
        "name: key\ninputs: [{string: api-key, secret: true, required: true}]\nsteps: [checkpoint: '{{api-key}}', bash: 'echo {{api-key}} | tee used']",
    });
    expect((await project.on("run", "key.yaml", "-i", "api-key=x")).json.error.code).toBe("SecretNotSent");
    await project.on("run", "key.yaml", "--run-id", "key");
    await project.on("approve", "key");
    expect(project.lines("used")).toEqual(["key-0a1b2c3d"]);
    await conform(project, "secrets-again", Object.fromEntries(CASES).secrets, flags, QUEUE);

    const files = readdirSync(project.path(".xe"), { recursive: true }).map((name) => project.path(`.xe/${name}`));
    const seen = [
      ...cluster.history("key"),
      ...cluster.history("secrets-again"),
      ...files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, "utf8")),
    ].join();
    expect(seen).toContain("tee /dev/stderr");
    for (const secret of ["9f8e7d6c5b", "9F8E7D6C5B", "made-42", "0a1b2c3d", btoa(ENV.TOKEN).slice(0, 16)])
      expect(seen.includes(secret), secret).toBe(false);
  });

  test("status, runs and logs give what they do locally, and a lock holds until its run ends", async () => {
    const project = client({
      "locked.yaml": "name: locked\nlocks: [db]\nsteps: [{name: a, bash: echo printed}, {name: ask, checkpoint: Go?}]",
    });
    const { json: paused } = await project.on("run", "locked.yaml", "--run-id", "holder");
    expect(paused).toEqual({
      runId: "holder",
      status: "paused",
      outputs: {},
      error: null,
      waiting: [{ step: "ask", kind: "approval", message: "Go?" }],
    });
    expect((await project.on("status", "holder")).json).toEqual(paused);
    expect((await project.on("logs", "holder", "a")).json.steps[0].attempts[0].stdout).toBe("printed\n");
    await until(async () =>
      (await project.on("runs")).json.runs.some(({ runId, status }) => runId === "holder" && status === "paused"),
    );
    expect((await project.on("run", "locked.yaml", "--run-id", "holder")).json.error.code).toBe("RunIdTaken");
    expect((await project.on("status", "nobody")).json.error.code).toBe("RunNotFound");

    expect(await project.on("run", "locked.yaml", "--run-id", "rival")).toMatchObject({
      code: 2,
      json: { error: { code: "ResourceLocked", message: expect.stringContaining("holder") } },
    });
    await project.on("approve", "holder");
    expect((await project.on("run", "locked.yaml", "--run-id", "rival")).code).toBe(3);
    cluster.temporal("workflow", "terminate", "-w", "catalyst-run-rival");
    expect((await project.on("run", "locked.yaml")).code).toBe(3);
  });

  test("a timer ends by itself, an edit is taken on resume, and cancel reaches a running effect", async () => {
    const project = client({
      "live.yaml":
        "name: live\nsteps:\n  - {checkpoint: x, default: continue, timeout: 1s}\n  - bash: exit 1\nfinally: [log-info: over]",
    });
    await project.on("run", "live.yaml", "--run-id", "live");
    await until(async () => (await project.on("status", "live")).json.status === "failed");
    project.edit(
      "live.yaml",
      "bash: exit 1",
      "parallel: [{bash: echo $$ > pid; sleep 600}, {try: [checkpoint: y, bash: touch approved]}]",
    );
    const resumed = project.on("resume", "live");
    await until(() => project.lines("pid").length);
    expect((await project.on("approve", "live")).json.status).toBe("running");
    await until(() => project.exists("approved"));
    expect((await project.on("cancel", "live")).json.status).toBe("cancelled");
    expect((await resumed).json.status).toBe("cancelled");
    expect(() => process.kill(Number(project.read("pid")), 0)).toThrow();
  });

  test("a step and a child playbook can name another queue, with a workspace of its own", async () => {
    const other = tempProject({ ".xe/config.yaml": `temporal: {blobs: ${workspace}/.xe/temporal/blobs}` });
    const worker = await cluster.worker(other.root, "other");
    const project = client({
      "queues.yaml":
        "name: queues\nsteps: [{bash: echo step >> there, queue: other}, playbook: ./far.yaml, bash: echo home >> here]",
      "far.yaml": "name: far\nqueue: other\nsteps: [bash: echo child >> there]",
    });
    expect((await project.on("run", "queues.yaml")).code).toBe(0);
    expect([other.lines("there"), project.lines("here")]).toEqual([["step", "child"], ["home"]]);
    await cluster.kill(worker, "SIGTERM");
    expect(worker.exitCode).toBe(0);
  });

  test("a long fan-out continues as new, and loses and repeats nothing", async () => {
    const project = client({
      "long.yaml": `name: long\nsteps: [{for-each: n, in: "\${{ 'x'.repeat(120).split('') }}", maxParallel: 8, steps: [bash: "echo {{index}} >> long"]}, checkpoint: x]`,
    });
    expect((await project.on("run", "long.yaml", "--run-id", "long", "-q")).code).toBe(3);
    expect((await project.on("approve", "long")).code).toBe(0);
    expect(
      project
        .lines("long")
        .map(Number)
        .sort((a, b) => a - b),
    ).toEqual([...Array(120).keys()]);
    expect(cluster.history("long").length).toBeGreaterThan(1);
  }, 600_000);

  test("a worker is killed in a fan-out, then the server restarts, and no effect runs twice unless it is idempotent", async () => {
    const steps = [
      {
        name: "once",
        bash: "echo {{n}} >> once; if [ {{n}} = 3 ]; then echo $PPID > victim; sleep 600; fi; sleep 0.3",
      },
      { name: "again", bash: "echo {{n}} >> again; sleep 0.3", idempotent: true },
    ];
    const items = [...Array(30).keys()];
    const project = tempProject({
      ".xe/config.yaml": `temporal: {address: "${cluster.address}", queue: pair}`,
      "it.json": JSON.stringify({
        name: "it",
        steps: [{ name: "fan", "for-each": "n", in: items, maxParallel: 4, steps }],
      }),
    });
    const workers = await Promise.all([1, 2].map(() => cluster.worker(project.root, "pair")));
    const running = project.catalyst("run", "it.json", "--run-id", "pair", "--json");
    await until(() => project.lines("victim").length);
    await cluster.kill(workers.find(({ pid }) => pid === Number(project.read("victim"))));
    await until(() => project.lines("once").length >= 10);
    await cluster.restart();

    const { code, json } = await running;
    expect(code).toBe(3);
    expect(json.waiting).toContainEqual(expect.objectContaining({ step: "fan/3/once", kind: "outcome-unknown" }));
    expect(
      (await project.catalyst("resume", "pair", ...json.waiting.flatMap(({ step }) => ["--skip", step]))).code,
    ).toBe(0);
    const once = project.lines("once").map(Number);
    const skipped = json.waiting.map(({ step }) => Number(step.split("/")[1]));
    expect(once).toHaveLength(new Set(once).size);
    expect(new Set([...once, ...skipped])).toEqual(new Set(items));
    expect(new Set(project.lines("again").map(Number))).toEqual(new Set(items));
  }, 600_000);
});
