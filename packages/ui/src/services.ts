import type {
  ActionRegistry,
  Host,
  Masker,
  ProjectPlaybooks,
  RunFinder,
  RunReport,
  Runs,
  Workspace,
} from "@catalyst/definition";

/** What the page is lent. */
export interface PageServices {
  /** No file outside this folder is served. */
  root: string;
  runs: Runs;
  playbooks: ProjectPlaybooks;
  actions: ActionRegistry;
  workspace: Pick<Workspace, "patchSince" | "changesOf">;
  /** What a run or one of its steps has changed. Throws `NoSnapshot`. */
  diffOf(report: RunReport, step?: string): Promise<{ patch: Uint8Array }>;
  /** As Markdown. */
  receiptOf(report: RunReport): Promise<string>;
  /** Where the values of secrets and tokens are, so that they can be masked in the files that are shown. */
  host: Pick<Host, "env" | "files">;
  createMasker(): Masker;
  /** The `secrets:` and the files of variables that a run and its children have had so far, wherever those came from. */
  secretSourcesOf(runId: string): Promise<{ variables: string[]; envFiles: string[] }>;
}

/** Whoever is asking. `runs` holds them to what they may do. Only a server for a team knows a `login`, and schedules. */
export interface Visitor extends RunFinder {
  runs: Runs;
  login?: string;
  schedules?(): Promise<object>;
}
