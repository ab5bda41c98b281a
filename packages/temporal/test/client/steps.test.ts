import { commit, git, has, tempProject, until } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { startCluster } from "@catalyst/test-support/temporal";
import { expect, onTestFinished, test } from "vitest";

test.skipIf(!has("temporal"))("on Temporal, ~ is the worker's home, and a step's grace holds there", async () => {
  const slowTrap = (name: string) => `"trap 'sleep 2; touch ${name}; exit 1' TERM; sleep 600 & wait"`;
  const project = tempProject({
    ".xe/playbooks/it.yaml": `
name: it
defaults: {bash: {timeout: 1s, errorPolicy: Continue}}
steps:
  - {file-write: ~/note, content: here}
  - {bash: ${slowTrap("default")}, interactive: true}
  - {bash: ${slowTrap("short")}, grace: 100}`,
  });
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  await cluster.worker(project.root, "main", { HOME: project.path("worker") });
  expect((await project.catalyst("run", "it", "--temporal", cluster.address, "--queue", "main")).code).toBe(0);
  expect(["worker/note", "default", "short"].filter(project.exists)).toEqual(["worker/note", "default"]);
});

test.skipIf(!has("temporal"))("on Temporal, what needs the workspace is refused before any step runs", async () => {
  const project = tempProject();
  git(project.root, "init");
  commit(project.root, { "README.md": "" });
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  await cluster.worker(project.root, "main");
  for (const step of [
    "{bash: 'true', rollback: true}",
    "{bash: 'true', worktree: true}",
    "{checkpoint: Go?, pin: true}",
    "{best-of: 2, steps: [bash: 'true']}",
  ]) {
    project.write(".xe/playbooks/it.yaml", `name: it\nsteps: [bash: touch ran, ${step}]`);
    const { code, stderr } = await project.catalyst("run", "it", "--temporal", cluster.address, "--queue", "main");
    expect([step, code, project.exists("ran")]).toEqual([step, 2, false]);
    expect(stderr).toContain("Temporal");
  }
});

test.skipIf(!has("temporal"))("on Temporal, github-pr-wait sees a merge with nobody to resume it", async () => {
  const project = await hostedProject({
    ".xe/playbooks/it.yaml": `
name: it
steps:
  - git-branch: topic
  - bash: echo more >> README.md
  - {git-commit: More, push: true}
  - {name: pr, github-pr-create: More}
  - github-pr-wait: "{{pr.number}}"
  - bash: touch merged`,
    ".xe/playbooks/merge.yaml": "name: merge\nsteps: [github-pr-merge: 1]",
  });
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  await cluster.worker(project.root, "catalyst", project.env);
  expect((await project.catalyst("run", "it", "--temporal", cluster.address)).code).toBe(3);
  expect(project.exists("merged")).toBe(false);
  expect((await project.catalyst("run", "merge")).code).toBe(0);
  await until(() => project.exists("merged"));
});
