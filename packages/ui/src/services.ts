import type { ActionRegistry, ProjectPlaybooks, Runs, Workspace } from "@catalyst/definition";

/** What the page is lent. */
export interface PageServices {
  /** No file outside this folder is served. */
  root: string;
  runs: Runs;
  playbooks: ProjectPlaybooks;
  actions: ActionRegistry;
  workspace: Pick<Workspace, "patchSince">;
}
