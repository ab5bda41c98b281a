import { git } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

test.each([
  ["a secret of the run", "secrets: [KEY]", "{{KEY}}"],
  ["a token", "", "$GITHUB_TOKEN"],
])(
  "an uncommitted file that may hold %s is not pushed, and no other clone goes on without it",
  async (_, head, value) => {
    const playbook = `name: login\n${head}\nsteps: [{ bash: "echo ${value} > .npmrc" }, { checkpoint: Go? }]`;
    const project = await hostedProject({ ".xe/playbooks/login.yaml": playbook }, { KEY: "made-up-key" });
    expect((await project.catalyst("run", "login", "--share", "--run-id", "one")).stderr).toContain("are not shared");
    expect(git(project.bare, "log", "--all", "--patch")).not.toContain("made-up");
    const elsewhere = await project.start(["approve", "one", "--share", "--json"], { cwd: project.clone() }).ended;
    expect([elsewhere.json.error.code, (await project.catalyst("approve", "one")).code]).toEqual([
      "RunFilesWithheld",
      0,
    ]);
  },
);
