import type { CatalystError, InputParameter, ProjectPlaybooks, Runs, Workspace } from "@catalyst/definition";
import type { Ledger } from "./ledger.js";
import type { TriggerSettings } from "./settings.js";

/** What any source of events is lent. */
export interface TriggerServices {
  runs: Runs;
  playbooks: ProjectPlaybooks;
  settings: TriggerSettings;
  ledger: Ledger;
  /** Where there is a remote. The runs on it are woken too. */
  workspace?: Pick<Workspace, "sharedRuns" | "removeWorktree">;
  /** Whether new runs get a worktree, and are kept on the remote. */
  shareNewRuns?: boolean;
  /** Fills in the placeholders of a trigger's inputs. */
  evaluate(authored: unknown, variables: Record<string, unknown>): unknown;
  /** Inputs for every playbook that declares them. */
  inputs?(declared: InputParameter[]): Promise<Record<string, unknown>>;
  /** Once it aborts, no more runs are started or woken. */
  signal?: AbortSignal;
  onWarning?(message: string): void;
  /** `subject` is the playbook or the run. */
  onRefusal?(subject: string, error: CatalystError): void;
}
