import { resolve } from "node:path";
import { Git } from "@catalyst/actions-git/internal";
import type { Catalyst } from "../catalyst.js";

/** Git in the project's folder, or in one below it. */
export function gitOf({ host, root }: Catalyst, folder = "."): Git {
  return new Git({ cwd: resolve(root, folder), env: host.env, spawn: host.spawn });
}

/** Whether the project is in a repository that has a commit and a remote named origin. */
export async function hasOrigin(catalyst: Catalyst): Promise<boolean> {
  const git = gitOf(catalyst);
  return !!catalyst.host.findProgram("git") && !!(await git.commitOf("HEAD")) && git.hasRemote("origin");
}
