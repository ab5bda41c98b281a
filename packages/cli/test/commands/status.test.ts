import { tempProject } from "@catalyst/test-support";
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
