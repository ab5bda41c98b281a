import { until } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

const playbook = (steps: string) => ({
  ".xe/playbooks/job.yaml": `name: job\ntriggers: [{event: issues, action: labeled}]\nsteps: ${steps}`,
});
const job = (GITHUB_RUN_ID: string, GITHUB_RUN_ATTEMPT = "1") => ({ env: { GITHUB_RUN_ID, GITHUB_RUN_ATTEMPT } });
const HOLD = `{name: hold, bash: 'echo ran >> ~/ran; until [ -e ~/go ]; do sleep 0.05; done'}`;

async function labelled(steps: string, files = {}) {
  const project = await hostedProject({ ...playbook(steps), ...files });
  const issue = project.repo.open({ title: "Work" });
  const said = () => issue.talk.map(({ body }) => body.replace(/\n\n<!--.*/, ""));
  return { ...project, issue, said, label: project.event("issues", "labeled") };
}

test("a run that fails tells its thread in one comment, and goes on at a command from someone who may", async () => {
  const project = await labelled(
    "[bash: 'echo once >> ~/ran', {name: work, bash: 'test -e ~/go || { cat said.txt; false; }'}]",
    { "said.txt": "``` @everyone" },
  );
  const first = await project.trigger(project.label);
  const [{ runId }] = first.json.runs;
  expect(first.stderr).toContain(`catalyst resume ${runId} --share`);
  expect(project.said()).toEqual([
    expect.stringMatching(/has failed\*\* at `work`.*````text.*``` @everyone.*````.*\/catalyst resume job-/s),
  ]);

  project.write("../home/go", "");
  expect((await project.trigger(project.comment("/catalyst resume", "stranger"))).json.refused).toMatchObject([
    { code: "NotAllowed" },
  ]);
  expect((await project.trigger(project.comment("/catalyst resume please\r\nThanks"))).json.runs).toMatchObject([
    { status: "completed" },
  ]);
  expect([project.said(), project.lines("../home/ran")]).toEqual([
    [expect.stringContaining("has completed")],
    ["once"],
  ]);
  await project.trigger(project.comment("/catalyst cancel"));
  expect(project.said()[1]).toContain("No unfinished run belongs to this thread");
});

test("a cancelled job saves its run, and running the job again asks about the step that it cut short", async () => {
  const project = await labelled(`[${HOLD}]`);
  const first = project.startTrigger(project.label, job("7"));
  await until(() => project.exists("../home/ran"));
  first.child.kill("SIGINT");
  await first.ended;
  expect(project.said()).toEqual([expect.stringContaining("was stopped")]);
  await project.trigger(project.label, job("7", "2"));
  const [command] = /\/catalyst resume \S+ --skip hold/.exec(project.said()[0]);
  expect((await project.trigger(project.comment("/catalyst resume --skpi hold"))).json.runs).toEqual([]);
  expect((await project.trigger(project.comment(command))).json.runs).toMatchObject([{ status: "completed" }]);
  expect([project.said()[1], project.lines("../home/ran")]).toEqual([
    expect.stringContaining("The flags are"),
    ["ran"],
  ]);
});

test("a command that meets a run at work waits for its job", async () => {
  const project = await labelled(`[checkpoint: Go?, ${HOLD}, checkpoint: Again?]`);
  await project.trigger(project.label);
  project.repo.jobs[7] = "in_progress";
  const holder = project.startTrigger(project.comment("/catalyst approve"), job("7"));
  await until(() => project.exists("../home/ran"));
  expect((await project.trigger(project.comment("/catalyst cancel"), job("8"))).json.refused).toMatchObject([
    { code: "RunClaimed" },
  ]);
  project.write("../home/go", "");
  expect((await holder.ended).json.runs).toMatchObject([{ status: "cancelled" }]);
  expect(project.said()).toEqual([expect.stringContaining("was cancelled"), expect.stringContaining("not done yet")]);
});

test("the thread is told how to go on with a run whose job died", async () => {
  const project = await labelled(`[github-pr-wait: 2, ${HOLD}]`);
  project.repo.open({ title: "Pull", head: "main", base: "main" });
  await project.trigger(project.label);
  project.repo.merge(2);
  const holder = project.startTrigger(project.event("push", undefined), job("7"));
  await until(() => project.exists("../home/ran"));
  holder.child.kill("SIGKILL");
  project.write("../home/go", "");
  await holder.ended;
  project.repo.jobs[7] = "completed";

  expect((await project.trigger({ name: "schedule", payload: {} }, job("8"))).json.refused).toMatchObject([
    { code: "RunAbandoned" },
  ]);
  const [command] = /\/catalyst resume \S+ --take-over/.exec(project.said()[0]);
  expect((await project.trigger(project.comment(command), job("9"))).json.runs).toMatchObject([
    { status: "completed" },
  ]);
  expect(project.said()).toHaveLength(1);
});

test("a first job that died is named when it is run again, and its run is said to be lost", async () => {
  const project = await labelled(`[${HOLD}]`);
  const first = project.startTrigger(project.label, job("7"));
  await until(() => project.exists("../home/ran"));
  first.child.kill("SIGKILL");
  project.write("../home/go", "");
  await first.ended;
  expect((await project.trigger(project.label, job("7", "2"))).code).not.toBe(0);
  expect(project.said()).toEqual([expect.stringContaining("was left behind")]);
  await project.trigger(project.comment("/catalyst resume --take-over"));
  expect([project.said()[0], project.lines("../home/ran")]).toEqual([expect.stringContaining("is lost"), ["ran"]]);
});

test.each([
  ["", "NotAllowed"],
  ["triggers: {apps: [Triage-App]}", undefined],
  ["triggers: {allow: {job: ['triage-app[bot]']}}", undefined],
])("with the settings %j, an app's label meets %s", async (settings, code) => {
  const project = await labelled("[bash: 'true']", { ".xe/config.yaml": settings });
  const { json } = await project.trigger(project.event("issues", "labeled", { by: "triage-app[bot]" }));
  expect([json.refused[0]?.code, json.runs.length]).toEqual([code, code ? 0 : 1]);
});

test("of two checks with one name, the newest counts", async () => {
  const project = await labelled("[{github-pr-wait: 2, for: checks}]");
  project.repo.open({ title: "Pull", head: "main", base: "main" });
  for (const conclusion of ["cancelled", "success"]) project.repo.check({ name: "test", conclusion });
  expect((await project.catalyst("run", "job")).code).toBe(0);
  project.repo.check({ name: "test", conclusion: "failure" });
  expect((await project.catalyst("run", "job", "--json")).json.error.code).toBe("GitHubChecksFailed");
});
