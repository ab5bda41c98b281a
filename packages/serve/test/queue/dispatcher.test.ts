import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { has, REPOSITORY, tempProject, until } from "@catalyst/test-support";
import { startServe, tokenFor } from "@catalyst/test-support/serve";
import { startCluster } from "@catalyst/test-support/temporal";
import { expect, onTestFinished, test } from "vitest";

const hooked = (name: string, rest: string) => ({
  [`.xe/playbooks/${name}.yaml`]: `name: ${name}\ntriggers: [event: webhook]\n${rest}`,
});
const statusOf = async (project, runId, ...flags) => (await project.catalyst("status", runId, "--json", ...flags)).json;

test("no more runs are in flight than may be, and one that waits for a lock keeps no other out", async () => {
  const project = tempProject({
    ...hooked("work", "steps: [bash: echo 1 >> log; sleep 0.3; echo -1 >> log]"),
    ...hooked("locked", "locks: [db]\nsteps: [checkpoint: Go?]"),
  });
  const [work, locked] = [await tokenFor(project, "hook", "work"), await tokenFor(project, "hook", "locked")];
  const holder = (await project.catalyst("run", "locked", "--json")).json.runId;
  const { ask } = await startServe(project, "--max-runs", "2");
  const { runId } = (await ask("hooks/locked", locked, {})).json;
  await Promise.all(Array.from({ length: 6 }, () => ask("hooks/work", work, {})));
  await until(() => project.lines("log").length === 12);

  let inFlight = 0;
  expect(Math.max(...project.lines("log").map((change) => (inFlight += Number(change))))).toBe(2);
  expect((await statusOf(project, runId)).waiting).toMatchObject([{ kind: "queued" }]);
  await project.catalyst("approve", holder);
  await until(async () => (await statusOf(project, runId)).waiting[0]?.kind === "approval");
});

test("timers, polls and interrupted runs are taken up, and an unknown outcome waits for a person", async () => {
  const project = tempProject({
    ".xe/config.yaml": "serve: { pollSeconds: 1 }",
    ".xe/actions/ready.mjs": `import { existsSync } from "node:fs";
      export default class { 
        async execute() { return existsSync("go") ? { value: 1 } : { wait: { kind: "poll", message: "Not yet", poll: true } }; } }`,
    "timer.yaml": "name: timer\nsteps: [{ checkpoint: Go?, timeout: 2s, default: continue }]",
    "poll.yaml": "name: poll\nsteps: [ready: {}]",
    "safe.yaml":
      "name: safe\nlocks: [db]\nsteps: [bash: echo x >> first, { bash: echo x >> safe; test -e go || sleep 60, idempotent: true }]",
    "pay.yaml": "name: pay\nsteps: [bash: echo x >> paid; sleep 60]",
  });
  for (const name of ["timer", "poll"])
    expect((await project.catalyst("run", `${name}.yaml`, "--run-id", name)).code).toBe(3);
  const safe = project.start(["run", "safe.yaml", "--run-id", "safe"]);
  await until(() => project.exists("safe"));
  safe.child.kill("SIGTERM");
  await safe.ended;

  const { seen } = await startServe(project);
  const pay = project.start(["run", "pay.yaml", "--run-id", "pay"]);
  await until(() => project.exists("paid") && seen.stderr.includes("Run poll paused"));
  project.write("go", "");
  pay.child.kill("SIGKILL");
  await until(() => ["timer completed", "poll completed", "pay paused"].every((text) => seen.stderr.includes(text)));
  expect((await statusOf(project, "pay")).waiting).toMatchObject([{ kind: "outcome-unknown" }]);
  expect([project.lines("paid"), project.lines("first"), project.lines("safe").length]).toEqual([["x"], ["x"], 2]);
});

test("a server that is stopped interrupts its runs and says so, and the next takes them up at the same address", async () => {
  const project = tempProject({
    ...hooked("slow", "locks: [db]\nsteps: [{ bash: echo x >> tries; test -e go || sleep 60, idempotent: true }]"),
    ".xe/playbooks/tell.yaml": 'name: tell\ninputs: [object: event]\nsteps: [bash: "echo {{event.reason}} >> told"]',
    ".xe/config.yaml": "notify: { playbook: tell }",
  });
  const first = await startServe(project);
  const { runId } = (await first.ask("hooks/slow", await tokenFor(project, "hook", "slow"), {})).json;
  await until(() => project.exists("tries"));
  expect([(await first.stop("SIGTERM")).code, (await statusOf(project, runId)).status]).toEqual([143, "interrupted"]);

  project.write("go", "");
  const second = await startServe(project);
  await until(() => second.seen.stderr.includes(`${runId} completed`));
  expect([second.url, project.lines("tries").length, project.lines("told")]).toEqual([first.url, 2, ["interrupted"]]);
});

test("a server that is killed again and again loses no delivery, and repeats no start and no step", () => {
  const trial = [join(REPOSITORY, "tooling/soak/serve.mjs"), "--runs", "30", "--kills", "3"];
  const { status, stdout, stderr } = spawnSync(process.execPath, trial, { encoding: "utf8" });
  expect({ status, said: stdout + stderr }).toEqual({ status: 0, said: expect.stringContaining("3 kills") });
});

test.skipIf(!has("temporal"))("it fronts Temporal: a hook's run is made there, told of, and approved", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const project = tempProject({
    ...hooked("ship", "steps: [{ name: ask, checkpoint: Go? }, bash: echo shipped >> log]"),
    ".xe/playbooks/tell.yaml": 'name: tell\ninputs: [object: event]\nsteps: [bash: "echo {{event.reason}} >> told"]',
    ".xe/config.yaml": "notify: { playbook: tell }",
  });
  const [hook, ann] = [await tokenFor(project, "hook", "ship"), await tokenFor(project, "person", "ann")];
  const { ask } = await startServe(project, "--temporal", cluster.address);
  const deliver = () => ask("hooks/ship", hook, {}, { "idempotency-key": "1" });
  const { runId: run } = (await deliver()).json;
  await cluster.worker(project.root, "catalyst");
  await until(() => project.exists("told"));

  const [{ step, asked }] = (await ask(`api/run?run=${run}`, ann)).json.run.waits;
  expect((await ask("api/answer", ann, { run, step, asked, decision: "approve" })).status).toBe(200);
  await until(async () => (await ask("api/runs?playbook=ship", ann)).json[0].status === "completed");
  expect([(await deliver()).status, project.lines("log"), project.lines("told")]).toEqual([
    200,
    ["shipped"],
    ["waiting"],
  ]);
  expect((await statusOf(project, run, "--steps", "--temporal", cluster.address)).steps[0].answer.by).toBe("ann");
});
