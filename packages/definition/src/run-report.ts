import type { LogEntry, Spending } from "./action.js";
import type { InterceptorNote } from "./interceptor.js";
import type { PlaybookOutline } from "./outline.js";
import type { Playbook } from "./playbook.js";
import type { StepStatus } from "./run-events.js";
import type { Refusal, RunError, RunFailure, RunStatus, RunWait } from "./state.js";
import type { Answer, OpenWait } from "./wait.js";

export interface ExecutionResult {
  runId: string;
  status: RunStatus;
  outputs: Record<string, unknown>;
  error: RunError | null;
  waiting: RunWait[];
  /** Each failed step that nothing handled, also while the run is paused. Every result of Catalyst's own has it. */
  failures?: RunFailure[];
  /** The effects of handlers that may have undone earlier work. A resume then needs `keep` or `from`. */
  handlerEffects?: string[];
  /** For a run that has not completed: the inputs that are not stored with it, and must be given again. */
  secretInputs?: string[];
  /** For a run that has not ended: it is on the remote, where another clone finds it with `share`. */
  shared?: boolean;
}

/** All that a run's journal says, masked, for people and tools to look at. Times are milliseconds since 1970. */
export interface RunReport extends ExecutionResult {
  playbookName: string;
  /** As it was last loaded. Absent for a run that has no journal yet. */
  playbook?: Playbook;
  outline?: PlaybookOutline;
  file?: string;
  /** The working directory of the top-level steps, where that is not the project's folder. */
  cwd?: string;
  inputs: Record<string, unknown>;
  labels: Record<string, string>;
  startTime: number;
  endTime?: number;
  /** In the order that they first began. */
  steps: StepReport[];
  /** It was asked to be `brief`, and leaves out earlier steps. */
  partial?: boolean;
  /** The open waits, in full. */
  waits: OpenWait[];
  /** Those of steps, of rounds and of the run as a whole, the last written last. */
  notes?: InterceptorNote[];
  spending?: Spending;
}

export interface StepReport {
  path: string;
  /** Its place in its playbook's text, which all rounds of a loop share. */
  site: string;
  action: string;
  name?: string;
  /** What people see: its label, else its name, else its action and what that was given. */
  label: string;
  /** The items of the loops around it, outermost first. */
  items?: string[];
  effect: boolean;
  /** It is an effect that leaves the world as it finds it. */
  onlyReads?: boolean;
  /** The path of the step that runs its playbook, where that is a child. */
  caller?: string;
  /** The child playbook that it runs. */
  outline?: PlaybookOutline;
  status: StepStatus;
  startTime: number;
  endTime?: number;
  /** Absent where it is as the outline has it. */
  config?: unknown;
  value?: unknown;
  /** The variables that an effect set. */
  writes?: Record<string, unknown>;
  /** With `completed`, an error that its policy let pass. */
  error?: RunError;
  /** `logFile` is a path without its ending, which is `.stdout.log` or `.stderr.log`. Neither need exist. */
  attempts: { startTime: number; logFile?: string; error?: RunError }[];
  logs: (LogEntry & { display?: boolean })[];
  /** One with a `refusal` did not count. */
  answers: (Answer & { at: number; refusal?: Refusal })[];
  /** The last note of each interceptor that left one, by its name. */
  notes?: Record<string, unknown>;
  /** The models that its agent has named. */
  models?: string[];
  /** `usd` is absent when a price is unknown. */
  spending?: Spending;
}
