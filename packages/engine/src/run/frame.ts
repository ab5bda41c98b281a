import type { Spending } from "@catalyst/definition";
import type { Stop } from "../control/stop.js";
import type { Watch } from "../control/watch.js";
import type { Inherited } from "../invoke/chain.js";
import type { StepRecord, WaitRecord } from "../journal/step-record.js";
import type { Trace } from "../masking/texts.js";
import type { EnvVariables } from "../parts/environment.js";
import type { Plan, PlanStep } from "../plan/plan.js";
import type { Scope } from "../values/scope.js";
import type { Run } from "./run.js";

/** What steps inherit from the steps around them. */
export interface Frame {
  run: Run;
  plan: Plan;
  /** The record that the steps' own records are under. */
  record: StepRecord;
  stop: Stop;
  /** Like `stop`, but only for a cancel or a timeout: what a sibling does leaves it alone. */
  firmStop: Stop;
  /** The secrets that have gone into the step so far, and that its nested steps have handed up to it. */
  trace: Trace;
  cwd: string;
  /** What is added to the host's environment, the names in that which come from no file, and the secrets in it. */
  env: { values: EnvVariables; authored: ReadonlySet<string>; trace: Trace };
  inherited?: Inherited;
  /** The round of the innermost loop around it. */
  round?: Round;
  /** The innermost place around it where work runs side by side. */
  fork?: Fork;
  /** `false` where a step around it says that it undoes nothing. */
  undoes?: false;
  /** The milliseconds that its programs may take to clean up. */
  grace?: number;
  /** Its programs get the terminal. */
  interactive?: boolean;
  watch?: Watch;
  budgets?: { record: StepRecord; limit: Spending }[];
  /** The child playbooks that are running, each as its file and inputs. */
  callers: string[];
  /** How many child playbooks and functions deep it is. */
  depth: number;
  inLoop?: boolean;
  secret?: boolean;
  /** Its steps are within a flow or a function that is a gate. */
  inGate?: boolean;
  /** Where its effects go, if they are made elsewhere. */
  queue?: string;
}

export interface Fork {
  cwd: string;
  outer?: Fork;
  /** Whether this branch has another beside it. Few ask, and in a large graph it takes long to tell. */
  hasCompany(): boolean;
  /** Offers to let go of the branch while the task waits. Gives who wakes it, if that was done. */
  park?(task: Task, wait: WaitRecord): { wake(wait: WaitRecord): void } | undefined;
}

/** One pass through a loop's block. Its label is worked out only when someone is to see it. */
export interface Round {
  outer?: Round;
  label(): string;
}

/** One attempt at one step. */
export interface Task {
  step: PlanStep;
  record: StepRecord;
  path: string;
  /** What its nested steps and gates inherit. */
  frame: Frame;
  /** Holds this attempt's writes. */
  scope: Scope;
  /** The value that its gates were given. */
  gatedValue?: unknown;
  /** Whether anything can read its value. */
  wanted: boolean;
  /** Its evaluated config, where that differs from the authored one. */
  config?: unknown;
  /** How often an agent may try to pass its gates. */
  attempts?: number;
  /** Its own `label`, evaluated and masked. */
  label?: string;
  /** The environment of its gates, where that is not its own. */
  gateEnv?: Frame["env"];
  announced?: boolean;
}

/** The fields of a step's first event. */
export function identityOf({ step, path, label }: Task): {
  path: string;
  action: string;
  site?: string;
  name?: string;
  label?: string;
} {
  return {
    path,
    action: step.source.action,
    site: step.site === path ? undefined : step.site,
    name: step.source.name,
    label,
  };
}

/** What people see for a round and those around it, outermost first. */
export function itemsOf(round: Round | undefined): string[] | undefined {
  return round && [...(itemsOf(round.outer) ?? []), round.label()];
}
