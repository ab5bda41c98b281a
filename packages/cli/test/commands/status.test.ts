import { spawnSync } from "node:child_process";
import { CLI, git, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const SHIP = `name: ship
inputs: [string: version]
steps:
  - {name: ask, checkpoint: Ship?}
  - {name: never, bash: "true", when: false}
  - for-each: host
    in: [web1, web2]
    steps:
      - bash: test {{host}} = web1
        label: Upload {{version}}`;

test("a failure is shown with its item, label, file and line, and --steps gives every step", async () => {
  const project = tempProject({ "ship.yaml": SHIP });
  await project.catalyst("run", "ship.yaml", "-i", "version=1.2", "--run-id", "r");
  const failed = await project.catalyst("approve", "r", "--comment", "Looks right");
  expect(failed.stderr).toMatch(/At web2 › Upload 1\.2 \(ship\.yaml:9, for-each-\w+\/1\/bash-\w+\)/);
  expect((await project.catalyst("status")).stdout).toMatch(
    /approved by .*: Looks right.*web1 › Upload 1\.2 +completed/s,
  );

  const { inputs, steps, failures } = (await project.catalyst("status", "--steps", "--json")).json;
  expect(inputs).toEqual({ version: "1.2" });
  expect(failures).toMatchObject([{ label: "Upload 1.2", items: ["web2"], line: 9 }]);
  expect(steps.slice(0, 2)).toMatchObject([
    { path: "ask", status: "completed", answer: { decision: "approve", comment: "Looks right" } },
    { path: "never", status: "skipped", value: null, answer: null },
  ]);
});

test("after a handler's effect, the commands that the summary prints work", async () => {
  const project = tempProject({
    "ship.yaml": "name: ship\nsteps: [bash: test -e ready]\nfinally: [bash: touch ready]",
  });
  const { stderr } = await project.catalyst("run", "ship.yaml", "--run-id", "r");
  const commands = Array.from(stderr.matchAll(/: catalyst (.*)/g), ([, words]) => words.split(" "));
  expect(commands).toEqual([
    ["rerun", "r"],
    ["resume", "r", "--keep"],
  ]);
  for (const command of commands) expect((await project.catalyst(...command)).code).toBe(0);
});

test("runs are found by playbook, status and age", async () => {
  const project = tempProject({
    "good.yaml": "name: good\nsteps: [log-info: hi]",
    "bad.yaml": "name: bad\nsteps: [throw: Broken]",
  });
  for (const [file, id] of [
    ["good", "g1"],
    ["good", "g2"],
    ["bad", "b"],
  ])
    await project.catalyst("run", `${file}.yaml`, "--run-id", id);
  const found = async (...args) =>
    (await project.catalyst("runs", ...args, "--json")).json.runs.map(({ runId }) => runId);
  expect(await found("good")).toEqual(["g2", "g1"]);
  expect(await found("good", "--limit", "1")).toEqual(["g2"]);
  expect(await found("--status", "failed", "--since", "7d")).toEqual(["b"]);
  expect(await found("--since", "2999-01-01")).toEqual([]);
  expect((await project.catalyst("runs", "--since", "7")).stderr).toContain("Write it like 7d");
});

test("progress and logs show labels and items, and an autonomous answer is printed", async () => {
  const project = tempProject({ "ship.yaml": SHIP.replace("test {{host}} = web1", "echo sent") });
  const { stdout, stderr } = await project.catalyst(
    "run",
    "ship.yaml",
    "-i",
    "version=2",
    "--autonomous",
    "--run-id",
    "r",
  );
  expect(stdout).toContain("[web1 › Upload 2] sent\n[web2 › Upload 2] sent\n");
  expect(stderr).toMatch(/\? Ship\? \(autonomous: \w+\)\n> web1 › Upload 2\n✓ web1 › Upload 2 /);
  expect((await project.catalyst("logs", "r")).stdout).toContain("── web2 › Upload 2 completed (for-each-");
});

const REVIEW = `name: review
inputs: [{string: api-key, secret: true}]
steps:
  - for-each: host
    in: [web1]
    steps:
      - {checkpoint: Go on?, label: "Review {{host}}"}
      - {bash: "echo {{api-key}} > used; false", label: "Upload to {{host}}"}`;

test("a wait is shown by its label and item, in the summary, the list and the graph", async () => {
  const project = tempProject({ "review.yaml": REVIEW });
  const { stdout } = await project.catalyst("run", "review.yaml", "-i", "api-key=hunter2000", "--run-id", "r");
  expect(stdout).toContain("web1 › Review web1 (approval)");
  expect((await project.catalyst("runs")).stdout).toContain("web1 › Review web1");
  expect((await project.catalyst("graph", "r")).stdout).toContain("Review web1");
  expect((await project.catalyst("graph", "review.yaml")).stdout).toContain("Upload to ");
});

test("outside a terminal, a printed command passes on the run's secret inputs, or stops without them", async () => {
  const project = tempProject({ "review.yaml": REVIEW });
  const { stdout } = await project.catalyst("run", "review.yaml", "-i", "api-key=hunter2000");
  const command = /catalyst approve.*/.exec(stdout)[0].replace("catalyst", `"${process.execPath}" "${CLI}"`);
  const paste = (env) => spawnSync("sh", ["-c", command], { cwd: project.root, env: { ...project.env, ...env } });
  expect(String(paste({}).stderr)).toContain("API_KEY");
  expect(project.exists("used")).toBe(false);
  paste({ API_KEY: "hunter2000" });
  expect(project.read("used")).toBe("hunter2000\n");
  expect((await project.catalyst("runs")).stdout).toContain("web1 › Upload to web1  BashCommandFailed");
});

test("prune takes old failed runs only on request, with their artifacts, and git does not bring them back", async () => {
  const project = tempProject({
    "fails.yaml": "name: fails\nlocks: [db]\nsteps: [bash: 'touch {{$run.dir}}/report; false']",
    "waits.yaml": "name: waits\nsteps: [checkpoint: Go on?]",
  });
  git(project.root, "init", "-q");
  await project.catalyst("run", "fails.yaml", "--run-id", "old");
  await project.catalyst("run", "waits.yaml", "--run-id", "paused");
  git(project.root, "add", "-A");
  git(project.root, "commit", "-qm", "Keep runs");
  const removed = async (...flags) => (await project.catalyst("prune", "--json", ...flags)).json.removed;
  expect([await removed("--days", "0"), await removed("--failed")]).toEqual([0, 0]);
  expect(project.exists(".xe/runs/artifacts/old/report")).toBe(true);

  expect(await removed("--days", "0", "--failed")).toBe(1);
  expect(project.exists(".xe/runs/artifacts/old")).toBe(false);
  git(project.root, "reset", "-q", "--hard");
  expect((await project.catalyst("runs", "--json")).json.runs).toMatchObject([{ runId: "paused" }]);
  expect((await project.catalyst("resume", "old")).code).toBe(2);
});
