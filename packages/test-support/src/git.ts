import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { writeFiles } from "./folder.js";

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function git(cwd: string, ...args: string[]) {
  return execFileSync("git", args, { cwd, env: ENV, encoding: "utf8", stdio: "pipe" }).trim();
}

export function commit(folder: string, files: Record<string, string>, message = "Change files") {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--allow-empty", "-m", message);
}

/** Makes `folder` a checkout whose first commit is pushed to a new bare repository. */
export function publish(folder: string, bare: string, files: Record<string, string> = { "README.md": "Hello\n" }) {
  for (const path of [folder, bare]) mkdirSync(path, { recursive: true });
  git(bare, "init", "--bare", "-b", "main");
  git(folder, "init", "-b", "main");
  git(folder, "remote", "add", "origin", bare);
  commit(folder, files, "Begin");
  git(folder, "push", "-u", "origin", "main");
}
