import type { Spending } from "./action.js";
import type { RunStatus, RunWait } from "./state.js";

/** What a list shows of a run. Its size is bounded, so that many thousands fit in memory. */
export interface RunSummary {
  runId: string;
  playbookName: string;
  status: RunStatus;
  /** ISO 8601. */
  startTime: string;
  endTime?: string;
  currentStepName: string;
  /** Its inputs on one line, cut short. */
  inputs: string;
  /** Its first few waits, those for people first. */
  waiting?: RunWait[];
  error?: { code: string; message: string };
  labels?: Record<string, string>;
  spending?: Spending;
  /** Why a server does not go on with it, although it is due. */
  held?: string;
}

export interface RunQuery {
  playbook?: string;
  /** `waiting` is a run that needs a person, and `unfinished` one that has neither completed nor been cancelled. */
  status?: RunStatus | "waiting" | "unfinished";
  /** Bounds on its start, in milliseconds since 1970. */
  since?: number;
  until?: number;
  /** Words that must all be in its id, playbook, inputs, labels, questions or error, in any letter case. */
  text?: string;
  offset?: number;
  limit?: number;
}

export interface RunPage {
  /** Newest first. */
  runs: RunSummary[];
  /** How many match in all, and what they have spent. */
  total: number;
  spending: Spending;
  /** Of all runs, whether they match or not: the playbooks' names, and how many need a person. */
  playbooks: string[];
  waiting: number;
}

/** Searches a project's runs. */
export interface RunFinder {
  find(query: RunQuery): Promise<RunPage>;
}
