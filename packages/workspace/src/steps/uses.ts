import type { AuthoredStep, PlaybookStep } from "@catalyst/definition";

export function asksPerson({ traits }: AuthoredStep): boolean {
  return traits?.does?.waits === "person";
}

/** Whether it is a flow like `best-of`, which always gives its rounds worktrees. */
export function races({ traits }: AuthoredStep): boolean {
  return traits?.does?.needs === "worktree";
}

export function hasWorktree(step: AuthoredStep): boolean {
  return Boolean(step.source.worktree) || races(step);
}

/** A loop over items gives each a worktree. The rounds of any other loop build on one another, and share one. */
export function hasWorktreePerRound(step: AuthoredStep): boolean {
  return hasWorktree(step) && Object.values(step.traits?.blocks ?? {}).some(({ over }) => over !== undefined);
}

export const GATE_KEYS = ["pristine", "overlay", "failsBefore"] as const;

/** Whether it is a gate that chooses its files. */
export function choosesFiles(source: PlaybookStep): boolean {
  return GATE_KEYS.some((key) => source[key]);
}

/** Whether a gate may go by the files as they were before this step. */
export function isBaseline({ source }: AuthoredStep, playbook: readonly AuthoredStep[]): boolean {
  if (source.gates?.some(choosesFiles)) return true;
  return (
    source.name !== undefined && hasSince(playbook) && playbook.some((other) => other.source.since === source.name)
  );
}

/** The key that cannot do without a snapshot, if the step has one. */
export function keyOf(step: AuthoredStep): string | undefined {
  const key = (["rollback", "worktree", "pin", "recheck", ...GATE_KEYS] as const).find((name) => step.source[name]);
  return key ?? (races(step) ? step.action : undefined);
}

/** Asks about each playbook once, and not for each of its steps. */
export function remembered(ask: (playbook: readonly AuthoredStep[]) => boolean): typeof ask {
  const answers = new WeakMap<readonly AuthoredStep[], boolean>();
  return (playbook) => {
    if (!answers.has(playbook)) answers.set(playbook, ask(playbook));
    return answers.get(playbook) === true;
  };
}

const hasSince = remembered((playbook) => playbook.some(({ source }) => source.since));
const hasCheckpoint = remembered((playbook) => playbook.some(asksPerson));

/** Whether something will use the files as they were before and after the step. */
export function needsSnapshots(step: AuthoredStep, playbook: readonly AuthoredStep[]): boolean {
  if (step.traits?.agent || step.source.rollback || hasWorktreePerRound(step)) return true;
  if (!step.source.gates?.length) return false;
  return hasWorktree(step) || step.source.gates.some(choosesFiles) || hasCheckpoint(playbook);
}

/** Whether a playbook takes any snapshot, and so also those at its start and its end. */
export function takesSnapshots(playbook: readonly AuthoredStep[]): boolean {
  return playbook.some(
    (step) => asksPerson(step) || choosesFiles(step.source) || hasWorktree(step) || needsSnapshots(step, playbook),
  );
}
