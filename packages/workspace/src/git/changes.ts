import { existsSync } from "node:fs";
import { type Git, NOT_RUNS, trackingRef } from "./git.js";

export async function isWithin(git: Git, branch: string): Promise<boolean> {
  const tip = await git.fetch(branch);
  return tip !== undefined && git.isAncestor("HEAD", tip);
}

export async function changedFrom(git: Git, branch: string): Promise<string[]> {
  const args = ["diff", "--name-only", "--no-renames", "-z", `${trackingRef(branch)}...HEAD`];
  return (await git.ask(args))?.split("\0").filter(Boolean) ?? [];
}

export async function patchSince(git: Git, time: number): Promise<string | undefined> {
  if (!existsSync(git.cwd) || !(await git.hasCommit())) return undefined;
  const before = await git.run(["rev-list", "-1", "--first-parent", `--before=@${Math.floor(time / 1000)}`, "HEAD"]);
  return git.output(["diff-tree", "-r", "--patch", before || "HEAD", await git.workingTree(), "--", ".", NOT_RUNS]);
}
