import type { ActionRegistry, Masker, ProjectPlaybooks, Runs, Workspace } from "@catalyst/definition";

/** What the page is lent. */
export interface PageServices {
  /** No file outside this folder is served. */
  root: string;
  runs: Runs;
  playbooks: ProjectPlaybooks;
  actions: ActionRegistry;
  workspace: Pick<Workspace, "patchSince">;
  /** Where the values of secrets and tokens are, so that they can be masked in the files that are shown. */
  env: Record<string, string | undefined>;
  createMasker(): Masker;
  /** The `secrets:` of a run's playbook and of its children so far, wherever those came from. */
  secretVariablesOf(runId: string): Promise<string[]>;
}
