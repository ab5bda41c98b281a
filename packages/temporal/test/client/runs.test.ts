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
import { createCatalyst } from "@catalyst/cli";
import { has, publish, tempProject, until } from "@catalyst/test-support";
import { CASES, conform, CASE_ENV as ENV } from "@catalyst/test-support/conformance";
import { startCluster } from "@catalyst/test-support/temporal";
import { commandLine, embedding, mcp, mcpClient, page, pageServer, WAYS_IN } from "@catalyst/test-support/ways-in";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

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

  const where = () => ({ temporal: cluster.address, queue: "main" });

  test.each(CASES)("%s", async (name, expected) => {
    const project = client();
    await conform(project, await commandLine(project, where()), name, expected);
  });

  test.each(Object.entries({ embedding, mcp, page }))(
    "%s starts, answers and cancels runs there when it is told to",
    async (name, open) => {
      const project = client();
      const way = await open(project, where());
      for (const kind of ["approvals", "cancel"])
        await conform(project, way, `${kind}-${name}`, Object.fromEntries(CASES)[kind]);
      expect(project.exists(".xe/runs")).toBe(false);
    },
  );

  describe("with temporal in the settings", () => {
    const ASK = "name: ask\ntriggers: [event: schedule]\nsteps: [checkpoint: Go?, bash: echo ran | tee -a ran]";
    /** The worker has a workspace of its own, so the file "ran" shows where a run's steps ran. */
    const configured = (queue = "main") =>
      tempProject({
        ".xe/config.yaml": `temporal: {address: "${cluster.address}", queue: ${queue}}`,
        ".xe/playbooks/ask.yaml": ASK,
        "event.json": "{}",
      });

    test.each(Object.entries(WAYS_IN))("%s starts runs there, and finds each run where it is", async (_, open) => {
      const project = configured();
      const [way, localOnly] = [await open(project), await open(project, { local: true })];
      const [there, here] = [(await way.run("ask")).runId, (await localOnly.run("ask")).runId];
      expect([there, here].map((runId) => project.exists(`.xe/runs/run-${runId}`))).toEqual([false, true]);
      expect(await localOnly.status(there)).toMatchObject({ refused: true, error: { code: "RunNotFound" } });

      expect((await way.answer(there, { decision: "approve" })).status).toBe("completed");
      expect(project.lines("ran")).toEqual([]);
      expect((await way.answer(here, { decision: "approve" })).status).toBe("completed");
      expect(project.lines("ran")).toEqual(["ran"]);
    });

    test("MCP has the logs of a local run, and the page lists the runs of both hosts", async () => {
      const project = configured();
      await project.catalyst("run", "ask", "--local", "--run-id", "near");
      await project.catalyst("approve", "near");
      await project.catalyst("run", "ask", "--run-id", "far");
      const { call } = await mcpClient(project);
      expect((await call("logs", { runId: "near" })).steps.at(-1).attempts[0].stdout).toBe("ran\n");
      const { get } = await pageServer(project);
      await until(async () => (await get("runs")).some(({ runId }) => runId === "far"));
      expect(await get("runs")).toContainEqual(expect.objectContaining({ runId: "near", status: "completed" }));
    });

    test("trigger starts its runs there, or here with --local", async () => {
      const project = configured();
      const trigger = async (GITHUB_RUN_ID, ...more) => {
        const env = {
          GITHUB_EVENT_NAME: "schedule",
          GITHUB_EVENT_PATH: "event.json",
          GITHUB_RUN_ID,
          GITHUB_API_URL: "http://127.0.0.1:1",
        };
        return (await project.start(["trigger", "--json", ...more], { env }).ended).json.runs.at(-1).runId;
      };
      const runIds = [await trigger("1"), await trigger("2", "--local")];
      expect(runIds.map((runId) => project.exists(`.xe/runs/run-${runId}`))).toEqual([false, true]);
      for (const runId of runIds) expect((await project.catalyst("approve", runId)).code).toBe(0);
    });

    test("a program that does not ask for Temporal starts its runs here, and still finds those that are there", async () => {
      const project = configured();
      await project.catalyst("run", "ask", "--run-id", "elsewhere");
      const catalyst = await createCatalyst({ root: project.root, env: project.env });
      expect(project.exists(`.xe/runs/run-${(await catalyst.run("ask")).runId}`)).toBe(true);
      expect((await catalyst.answer("elsewhere", { decision: "approve" })).status).toBe("completed");
      await catalyst.close();
    });

    test("with no worker, MCP says that the run is under way and does not hang", async () => {
      const { call } = await mcpClient(configured("unserved"));
      expect(await call("run", { playbook: "ask", wait: 0 })).toMatchObject({ status: "running", isError: false });
    });

    test("--share is refused before anything runs", async () => {
      const project = configured();
      publish(project.root, join(project.base, "origin.git"));
      expect((await project.catalyst("run", "ask", "--share", "--json")).json.error.code).toBe("InvalidOption");
    });
  });

  test("secrets are read on the worker, and are in neither the history nor the workspace", async () => {
    const project = client({
      "key.yaml":
        "name: key\ninputs: [{string: api-key, secret: true, required: true}]\nsteps: [checkpoint: '{{api-key}}', bash: 'echo {{api-key}} | tee used']",
    });
    expect((await project.on("run", "key.yaml", "-i", "api-key=x")).json.error.code).toBe("SecretNotSent");
    await project.on("run", "key.yaml", "--run-id", "key");
    await project.on("approve", "key");
    expect(project.lines("used")).toEqual(["key-0a1b2c3d"]);
    await conform(project, await commandLine(project, where()), "secrets-again", Object.fromEntries(CASES).secrets);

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
      failures: [],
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
