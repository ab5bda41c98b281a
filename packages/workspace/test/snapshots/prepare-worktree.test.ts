import { readdirSync } from "node:fs";
import { join } from "node:path";
import { git, publish, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const PLAYBOOK = `
name: build
steps:
  - checkpoint: Go?
  - bash: cat built.local >> "$HOME/seen"; ls -A | grep env >> "$HOME/seen"
`;

function projectWith(settings: string) {
  const project = tempProject({}, { GIT_CONFIG_NOSYSTEM: "1" });
  publish(project.root, join(project.base, "origin.git"), {
    ".gitignore": "*.local\n",
    ".xe/config.yaml": `worktrees: ${settings}\n`,
    ".xe/playbooks/build.yaml": PLAYBOOK,
  });
  return project;
}

test("a run's worktree is set up in each clone that makes it, from that clone's ignored files", async () => {
  const project = projectWith('{ copy: [".env*"], setup: "cat .env.local > built.local" }');
  git(project.base, "clone", "origin.git", "other");
  project.write(".env.local", "here\n");
  project.write(".env", "NOT_IGNORED=1\n");
  project.write("../other/.env.local", "there\n");
  for (const id of ["one", "two"])
    expect((await project.catalyst("run", "build", "--share", "--run-id", id)).code).toBe(3);
  expect((await project.catalyst("approve", "one")).code).toBe(0);
  expect((await project.start(["approve", "two", "--share"], { cwd: "../other" }).ended).code).toBe(0);
  expect(project.lines("../home/seen")).toEqual(["here", ".env.local", "there", ".env.local"]);
  expect(git(join(project.base, "origin.git"), "log", "--all", "--patch")).not.toContain("NOT_IGNORED");
});

test("a run whose setup fails does not start, and leaves no worktree or branch", async () => {
  const project = projectWith('{ setup: "touch half; echo no compiler; false" }');
  const { error } = (await project.catalyst("run", "build", "--worktree", "--json")).json;
  expect([error.code, error.message.split("\n").at(-1)]).toEqual(["WorktreeSetupFailed", "no compiler"]);
  expect([readdirSync(project.path(".xe/worktrees")), git(project.root, "branch")]).toEqual([[".gitignore"], "* main"]);

  project.write(".xe/config.yaml", "worktrees: { cpy: [] }\n");
  expect((await project.catalyst("run", "build")).stderr).toContain('Did you mean "copy"?');
});
