import type { ActionRegistry, Host, Masker, ProjectPlaybooks, Runs, Workspace } from "@catalyst/definition";

/** What the page is lent. */
export interface PageServices {
  /** No file outside this folder is served. */
  root: string;
  runs: Runs;
  playbooks: ProjectPlaybooks;
  actions: ActionRegistry;
  workspace: Pick<Workspace, "patchSince" | "changesOf">;
  /** Where the values of secrets and tokens are, so that they can be masked in the files that are shown. */
  host: Pick<Host, "env" | "files">;
  createMasker(): Masker;
  /** The `secrets:` and the files of variables that a run and its children have had so far, wherever those came from. */
  secretSourcesOf(runId: string): Promise<{ variables: string[]; envFiles: string[] }>;
}
