import type {
  ActionContext,
  Answer,
  EngineEvent,
  InterceptedStep,
  SessionOptions,
  Spending,
} from "@catalyst/definition";
import type { Roster } from "../control/roster.js";
import type { Stop } from "../control/stop.js";
import type { Codec } from "../journal/codec.js";
import type { AttemptNote, SecretSource, Stored, StoredFailure } from "../journal/events.js";
import type { Trace } from "../masking/texts.js";
import type { EnvVariables } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import type { Secrets } from "../secrets/secrets.js";
import type { Variables } from "../values/scope.js";
import type { Inherited } from "./chain.js";

/** One attempt at an effect, in terms that need no playbook: the walker, a resume and a worker each make their own. */
export interface Invocation {
  step: InterceptedStep;
  path: string;
  name?: string;
  /** Absolute. */
  cwd: string;
  /** What the playbook adds to the host's environment. */
  env: EnvVariables;
  /** The names in that which come from no file. */
  authoredEnv?: ReadonlySet<string>;
  inherited?: Inherited;
  /** The folder for the run's artifacts, if the playbook may use it. */
  artifacts?: string;
  /** The milliseconds that its programs may take to clean up. */
  grace?: number;
  /** Its programs get the terminal, if there is one to lend. They keep their stdout where its value can be read. */
  terminal?: { lend: SessionOptions["lendTerminal"]; keepsStdout: boolean };
  /** Where it goes, if effects are made elsewhere. */
  queue?: string;
  playbook: { name: string; owner?: string; file?: string; files?(): string[] | undefined };
  authored: unknown;
  variables: Variables;
  /** The secrets that it has been given. It grows as the action reads variables. */
  trace: Trace;
  /** What earlier attempts left, as the journal has it. */
  earlier: { progress?: Stored; feedback?: StoredFailure; notes?: ReadonlyMap<string, Stored> };
  answer?: Answer;
  /** The name of its log files. */
  log: string;
  stop: Stop;
  idempotencyKey(): string;
  remainingBudget(): Spending;
  record(note: AttemptNote): void;
}

/** What the attempts of one process share. A `Run` is one, and a worker makes a smaller one. */
export interface Runtime {
  readonly runId: string;
  readonly parts: Parts;
  readonly codec: Codec;
  readonly secrets: Secrets;
  /** How each of the run's secrets can be read again. */
  readonly secretSources: ReadonlyMap<string, SecretSource>;
  readonly writer: { flush(sync: boolean): Promise<void>; logFile(name: string): string | undefined };
  /** The attempts in flight. Each can be aborted, and settles once its processes are gone. */
  readonly effects: Roster<{ abort(): void; settled: Promise<unknown> }>;
  /** What `context.onRelease` was given. */
  readonly releases: Parameters<NonNullable<ActionContext["onRelease"]>>[0][];
  /** What to do once more is on record, and when the journal or a log cannot be written. */
  readonly hooks: { idle(): void; halt(error: unknown): void };
  /** Whether anything gets what is emitted. */
  readonly watched: boolean;
  /** The caller masks the event. */
  emit(event: EngineEvent): void;
}

/** Frees what actions kept between their attempts. One that fails does not change how the run ended. */
export async function releaseKept({ releases }: Runtime): Promise<void> {
  await Promise.allSettled(releases.splice(0).map(async (release) => release()));
}

/** A folder's path from the project's folder where it is inside, so that it holds on another machine. */
export function portablePath({ parts }: Runtime, path: string): string {
  const { root } = parts.host;
  const rest = path.slice(root.length);
  return path.startsWith(root) && /^($|[\\/])/.test(rest) ? `.${rest}` : path;
}
