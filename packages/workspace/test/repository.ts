import { execSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { commit, git, tempProject } from "@catalyst/test-support";

/** A project in a repository, whose user has a stash, a staged change, an edit and a new file that are not committed. */
export function busyRepository(playbook: string, files: Record<string, string> = {}) {
  const project = tempProject(
    {},
    {
      GIT_AUTHOR_NAME: "Test",
      GIT_AUTHOR_EMAIL: "test@example.com",
      GIT_COMMITTER_NAME: "Test",
      GIT_COMMITTER_EMAIL: "test@example.com",
    },
  );
  const sh = (script: string) => execSync(script, { cwd: project.root, env: project.env, encoding: "utf8" });
  git(project.root, "init", "-b", "main");
  commit(project.root, {
    "it.yaml": `name: it\n${playbook}`,
    ".gitignore": ".xe/\n*.log\n",
    "app.txt": "one\ntwo\nthree\n",
    "mine.txt": "",
    ...files,
  });
  sh(
    "echo stashed > mine.txt; git stash -q; echo staged > mine.txt; git add mine.txt; echo edited >> mine.txt; echo new > notes.txt",
  );
  const usersOwn = () =>
    sh("git stash list; git ls-files --stage; git rev-parse HEAD; git branch --show-current; cat mine.txt notes.txt");
  const before = usersOwn();
  return {
    ...project,
    sh,
    /** Where steps log that they ran, outside every worktree. */
    log: () => project.lines("../ran"),
    run: (...flags: string[]) =>
      project.start(["run", "it.yaml", "--run-id", "r", ...flags], { env: { RAN: project.path("../ran") } }).ended,
    catalyst: (...args: string[]) => project.start(args, { env: { RAN: project.path("../ran") } }).ended,
    usersWorkIsWhole: () => usersOwn() === before,
    worktrees: () =>
      project.exists(".xe/worktrees/.steps/r") ? readdirSync(project.path(".xe/worktrees/.steps/r")) : [],
  };
}
