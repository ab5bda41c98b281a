import { existsSync } from "node:fs";
import { git } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

test("runs in worktrees work side by side, and prune keeps any with unsaved work", async () => {
  const playbook = `
name: work
inputs: [{ string: how, required: true }]
steps:
  - { file-write: out.txt, content: "{{how}}" }
  - { git-commit: Work, push: "\${{ how === 'pushed' }}", when: "\${{ how === 'pushed' || how === 'committed' }}" }
  - { checkpoint: Go on?, when: "\${{ how === 'paused' }}" }
`;
  const project = await hostedProject({ ".xe/playbooks/work.yaml": playbook });
  const ways = ["committed", "edited", "paused", "pushed"];
  const runs = await Promise.all(
    ways.map((how) => project.catalyst("run", "work", "--worktree", "--run-id", how, "-i", `how=${how}`)),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 3, 0]);
  expect((await project.catalyst("run", "work", "--worktree")).code).toBe(2);
  expect([project.exists("out.txt"), git(project.root, "branch", "--show-current")]).toEqual([false, "main"]);

  const { worktrees } = (await project.catalyst("prune", "--json")).json;
  expect(worktrees.map(({ kept }) => kept)).toEqual([
    "it has commits that are neither pushed nor merged",
    "it has uncommitted changes",
    "its run is paused",
    undefined,
  ]);
  expect(ways.map((how) => existsSync(project.path(`.xe/worktrees/${how}/out.txt`)))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(project.show("catalyst/run-pushed:out.txt")).toBe("pushed");
});
