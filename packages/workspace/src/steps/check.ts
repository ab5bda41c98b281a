import type { CheckedStep, ConfigProblem, Host } from "@catalyst/definition";
import { Checkout } from "../snapshots/checkout.js";
import { needsGit } from "./folder.js";
import { sharedFolderError } from "./rollback.js";
import { asksPerson, hasWorktree, hasWorktreePerRound, keyOf, races } from "./uses.js";

/** Finds what the keys of a step cannot do, before the run. */
export async function checkKeys(host: Host, step: CheckedStep): Promise<ConfigProblem[]> {
  const { source, cwd, lineage } = step;
  const problems: ConfigProblem[] = [];
  const refuse = (key: string, message: string, guidance: string): unknown =>
    problems.push({ code: "InvalidStep", message, guidance, at: [key] });
  if (![undefined, true, false, "merge"].includes(source.worktree))
    refuse(
      "worktree",
      `"worktree" cannot be ${JSON.stringify(source.worktree)}.`,
      "Write true, or merge to have the changes applied.",
    );
  else if (source.worktree !== undefined && races(step))
    refuse("worktree", `"${step.action}" has worktrees of its own.`, 'Remove "worktree".');
  for (const key of asksPerson(step) ? [] : (["pin", "recheck"] as const))
    if (source[key])
      refuse(key, `"${key}" is for a checkpoint.`, "Move it to the checkpoint whose approval it guards.");
  if (source.rollback && sharesFolder(lineage)) problems.push({ ...sharedFolderError().toJSON(), at: ["rollback"] });

  // A `cwd` may be a clone that an earlier step makes.
  const key = keyOf(step) as string;
  const isInProject = lineage.every((one) => one.source.cwd === undefined) && cwd === host.root;
  if (isInProject && !step.onlyWithSnapshots && !(await Checkout.around(host, cwd)))
    problems.push({ ...needsGit(key, cwd).toJSON(), at: [key in source ? key : "action"] });
  return problems;
}

/** Goes outwards, up to a step that may have a folder of its own. */
export function sharesFolder(lineage: CheckedStep["lineage"]): boolean {
  for (const [depth, step] of lineage.entries()) {
    if (step.source.cwd !== undefined || (hasWorktree(step) && (depth > 0 || !hasWorktreePerRound(step)))) return false;
    const outer = lineage[depth + 1];
    if (step.beside.steps || (step.beside.rounds && outer && !hasWorktree(outer))) return true;
  }
  return false;
}
