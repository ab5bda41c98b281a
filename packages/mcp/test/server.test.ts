import { CLI, guidedProject, TWO_STEPS, until } from "@catalyst/test-support";
import { call as callTool, modelServer } from "@catalyst/test-support/model";
import { mcpClient as connect } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const ordinary = (steps: object[]) => ({ ".xe/playbooks/o.yaml": JSON.stringify({ name: "o", steps }) });

test("the official client drives a guided playbook from start to end", async () => {
  const project = guidedProject(TWO_STEPS, ordinary([{ bahs: "true" }]));
  const { call } = await connect(project);
  const playbook = "p.yml";
  expect(await call("list")).toMatchObject({
    guided: [playbook],
    playbooks: expect.arrayContaining([expect.objectContaining({ name: "o" })]),
  });
  expect([(await call("validate", { playbook })).valid, (await call("validate", { playbook: "o" })).valid]).toEqual([
    true,
    false,
  ]);

  const { step, runDir } = await call("next", { playbook });
  expect(await call("complete", { playbook, step })).toMatchObject({
    isError: true,
    steps: { draft: "running" },
    gates: [{ status: "fail" }],
  });
  project.write(`${runDir}/draft.md`, "x");
  expect(await call("complete", { playbook, step })).toMatchObject({ isError: false, ready: ["final"] });
  const claims = await Promise.all([call("claim", { playbook }), call("claim", { playbook })]);
  expect(claims.flatMap(({ ready }) => ready)).toEqual(["final"]);
  project.write(`${runDir}/final.md`, "x");
  await call("complete", { playbook, step: "final" });
  expect(await call("status", { playbook })).toMatchObject({ status: "completed", runDir });
});

test("a client can hand in a task, and can answer a checkpoint only with --allow-approve", async () => {
  const steps = [
    { name: "t", task: "Do it", gates: [{ "file-exists": "it" }] },
    { name: "ok", checkpoint: "Ship?" },
    { bash: "echo shipped" },
  ];
  const project = guidedProject(TWO_STEPS, ordinary(steps));
  const { call } = await connect(project);
  const { runId } = await call("run", { playbook: "o", wait: 50 });
  expect(await call("next", { runId })).toMatchObject({ step: "t", prompt: "Do it" });
  expect((await call("complete", { runId, step: "t" })).isError).toBe(true);
  project.write("it", "");
  await call("complete", { runId, step: "t" });

  for (const tool of ["approve", "complete", "fail"])
    expect((await call(tool, { runId, step: "ok" })).isError).toBe(true);
  expect((await call("cancel", { runId })).isError).toBe(true);
  expect((await call("run", { playbook: "o", autonomous: true })).isError).toBe(true);
  expect((await call("resume", { runId, wait: 50 })).waiting).toMatchObject([{ step: "ok" }]);
  const trusted = await connect(project, "--allow-approve");
  expect((await trusted.call("approve", { runId, wait: 50 })).status).toBe("completed");
  expect(JSON.stringify(await call("logs", { runId }))).toContain("shipped");
});

test("a long run does not block the server, and is left resumable when the client goes", async () => {
  const project = guidedProject(
    TWO_STEPS,
    ordinary([{ bash: "touch began; until [ -e go ]; do sleep 0.1; done", idempotent: true }]),
  );
  const { client, call } = await connect(project);
  const { runId, status } = await call("run", { playbook: "o", wait: 0 });
  await until(() => project.exists("began"));
  expect([status, (await call("next", { playbook: "p.yml" })).step, (await call("status", { runId })).status]).toEqual([
    "running",
    "draft",
    "running",
  ]);
  await client.close();
  project.write("go", "");
  expect((await project.catalyst("status", runId, "--json")).json.status).toBe("interrupted");
  expect((await project.catalyst("resume", runId)).code).toBe(0);
});

test("a Claude step can use the server through mcpServers", async () => {
  const server = await modelServer([callTool("mcp__catalyst__next", { playbook: "p.yml" }), "done"]);
  const mcpServers = { catalyst: { command: process.execPath, args: [CLI, "mcp"] } };
  const project = guidedProject(TWO_STEPS, ordinary([{ "claude-prompt": "Go.", tools: [], mcpServers }]), server.env);
  expect((await project.catalyst("run", "o")).code).toBe(0);
  expect(server.requests[1].last).toContain("Write the draft");
});
