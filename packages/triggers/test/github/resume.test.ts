import { until } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

const AFTER_MERGE = `
name: after-merge
steps:
  - github-pr-wait: 1
  - bash: echo ran >> "$HOME/ran"; until [ -e "$HOME/go" ]; do sleep 0.05; done
    name: work
`;

async function waitingForMerge() {
  const project = await hostedProject({ ".xe/playbooks/after-merge.yaml": AFTER_MERGE });
  project.repo.open({ title: "Pull", head: "main", base: "main" });
  expect((await project.catalyst("run", "after-merge", "--share", "--run-id", "one")).code).toBe(3);
  project.repo.merge(1);
  return { ...project, merged: project.event("pull_request", "closed") };
}

test("two jobs never go on with one run, and the clone that began it sees that it has ended", async () => {
  const project = await waitingForMerge();
  expect((await project.trigger(project.event("pull_request", "closed", { number: 2 }))).json.runs).toEqual([]);
  const jobs = [project.trigger(project.merged), project.trigger(project.merged)];
  expect((await Promise.race(jobs)).json).toMatchObject({ runs: [], refused: [{ code: "RunClaimed" }] });
  expect((await project.catalyst("resume", "one", "--json")).json.error.code).toBe("RunClaimed");
  project.write("../home/go", "");
  await Promise.all(jobs);
  expect((await project.catalyst("resume", "one", "--json")).json.status).toBe("completed");
  expect(project.lines("../home/ran")).toEqual(["ran"]);
});

test("the run of a job that died stays claimed until a person takes it over", async () => {
  const project = await waitingForMerge();
  const job = project.startTrigger(project.merged);
  await until(() => project.exists("../home/ran"));
  job.child.kill("SIGKILL");
  project.write("../home/go", "");
  await job.ended;
  expect((await project.trigger({ name: "schedule", payload: {} })).json.refused).toMatchObject([
    { code: "RunClaimed" },
  ]);
  expect((await project.catalyst("resume", "one", "--take-over")).code).toBe(0);
});
