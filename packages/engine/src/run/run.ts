import type {
  ActionMetadata,
  EngineEvent,
  LoadedPlaybook,
  LogEntry,
  Playbook,
  RunError,
  RunWriter,
  SessionOptions,
  StepFailure,
} from "@catalyst/definition";
import { Roster } from "../control/roster.js";
import { Slots } from "../control/slots.js";
import { Stop } from "../control/stop.js";
import type { Maker } from "../invoke/action.js";
import type { Runtime } from "../invoke/invocation.js";
import { Codec } from "../journal/codec.js";
import type { EventBody, Logged, RunEvent } from "../journal/events.js";
import type { History } from "../journal/history.js";
import type { StepRecord } from "../journal/step-record.js";
import type { Trace } from "../masking/texts.js";
import { never, runErrorOf } from "../outcomes/outcome.js";
import { readEnvFiles } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import type { Plan } from "../plan/plan.js";
import { Secrets } from "../secrets/secrets.js";
import { SecretTracer } from "../secrets/tracer.js";
import type { Reading } from "../values/evaluator.js";
import type { Variables } from "../values/scope.js";
import { Locks } from "./locks.js";
import { Waits } from "./waits.js";

const DEFAULT_PARALLEL = 4;
/** Steps that need no I/O would otherwise keep signals and timers out for ever. */
const STEPS_BETWEEN_TICKS = 1000;

/** A run while this process has it: all that its steps share. */
export class Run implements Runtime {
  readonly runId: string;
  readonly codec: Codec;
  readonly secrets: Secrets;
  readonly waits = new Waits(this);
  readonly locks = new Locks(this);
  readonly slots = new Slots(1);
  /** Set when the run is cancelled. */
  readonly stop = new Stop();
  readonly effects: Runtime["effects"] = new Roster();
  readonly releases: Runtime["releases"] = [];
  /** What each running timeout does to put its time on record. */
  readonly clocks = new Set<() => void>();
  /** Each action, once it is loaded and its dependencies are known to be there. */
  readonly ready = new Map<string, Promise<Maker>>();
  /** Child playbooks that have passed their check. A loader gives the same object for a file that has not changed. */
  readonly checked = new WeakMap<LoadedPlaybook, Plan>();
  /** The secrets in the run's outputs or error. */
  readonly trace: Trace = new Set();
  /** What a cancel's clean-up could not finish: the steps where it stopped, and the later ones that never began. */
  readonly cleanUpLeft = { stopped: [] as string[], later: [] as string[] };
  /** No step moves once this is set. */
  frozen = false;
  /** Set by the session: what to do when nothing can move, and when the run cannot go on. */
  hooks: { idle(): void; halt(error: unknown): void } = { idle() {}, halt() {} };
  /** Events wait here while a resume may still be refused, so that a refusal leaves the journal as it was. */
  #held: RunEvent[] | undefined = [];
  #busy = 0;
  #steps = 0;
  readonly #logs: LogEntry[] = [];
  #logsRead = 0;

  constructor(
    readonly parts: Parts,
    readonly writer: RunWriter,
    readonly history: History,
    readonly options: SessionOptions,
  ) {
    this.runId = writer.runId;
    this.codec = new Codec(parts.host, parts.evaluator.templates);
    this.secrets = new Secrets(parts, this.codec, (id, source) => {
      if (!history.secrets.has(id)) this.record({ type: "secret", id, source });
    });
    for (const playbook of history.playbooks.values()) this.codec.texts.noteOpen("authored", playbook as object);
    if (history.run) this.codec.texts.noteOpen("given", history.run.inputs as object);
  }

  get secretSources(): Runtime["secretSources"] {
    return this.history.secrets;
  }

  get watched(): boolean {
    return this.options.onEvent !== undefined;
  }

  get busy(): boolean {
    return this.#busy > 0;
  }

  record(body: EventBody, record?: StepRecord): void {
    const event = Object.assign(body, { at: this.parts.host.now() });
    if (this.#held) this.#held.push(event);
    else this.writer.append(event);
    this.history.apply(event, record);
  }

  /** Reads the run's files of variables: the playbook's, which may be absent, and those that were asked for. */
  readEnvFiles({ envFile = [] }: Pick<Playbook, "envFile">): void {
    const { host, catalog } = this.parts;
    const asked = this.options.envFiles?.length ? this.options.envFiles : (this.history.run?.envFiles ?? []);
    this.secrets.fromFiles = { ...readEnvFiles(host, envFile), ...readEnvFiles(host, asked, { required: true }) };
    this.secrets.maskEnvironment(catalog.tokenNames());
  }

  /** The folder for the run's artifacts. It stays where it is when the run is archived. */
  get artifacts(): string {
    const { host, store } = this.parts;
    return host.files.resolve(store.runFolder?.folderFor("artifacts") ?? ".xe/artifacts", this.runId);
  }

  /** Puts an earlier run's event into this journal, with the time that it had. */
  adopt(event: RunEvent): void {
    this.#held?.push(event);
    this.history.apply(event);
    if (event.type === "playbook") this.codec.texts.noteOpen("authored", event.playbook as object);
  }

  /** Absent for a block, a call of a function, and an action that is no longer installed. */
  actionOf({ action = "" }: StepRecord): ActionMetadata | undefined {
    return this.parts.catalog.registry[action];
  }

  /** Whether the step is there only to fail, as `throw` is. */
  throws(record: StepRecord): boolean {
    return this.actionOf(record)?.does?.ends === "failed";
  }

  /** From here on, events go to the journal. */
  commit(): void {
    for (const event of this.#held ?? []) this.writer.append(event);
    this.#held = undefined;
  }

  /** Lets at least `wanted` effects be in flight, unless the user set a limit. */
  allowParallel(wanted = DEFAULT_PARALLEL): void {
    this.slots.raise(this.history.run?.maxParallel ?? Math.max(wanted, DEFAULT_PARALLEL));
  }

  /** The run does not pause until the returned function is called. */
  hold(): () => void {
    let released = false;
    this.#busy++;
    return () => {
      if (released) return;
      released = true;
      this.#busy--;
      this.hooks.idle();
    };
  }

  /** Awaits anything that is not a step or a wait. If the run stops meanwhile, it never settles. */
  async during<T>(work: Promise<T>): Promise<T> {
    const release = this.hold();
    try {
      return await work;
    } finally {
      release();
      if (this.frozen) await never();
    }
  }

  /** Now and then, a promise to await before the next step. */
  yieldToEventLoop(): Promise<void> | undefined {
    if (this.frozen) return never();
    return ++this.#steps % STEPS_BETWEEN_TICKS === 0 ? this.during(this.parts.host.tick()) : undefined;
  }

  emit(event: EngineEvent): void {
    try {
      this.options.onEvent?.(event);
    } catch {
      // A listener's fault is not the run's.
    }
  }

  warn(message: string, step?: string, trace?: Trace): void {
    this.emit({ type: "warning", message: this.codec.mask(message, trace), step });
  }

  /** A failure as events show it. */
  shownError(failure: StepFailure, trace?: Trace): RunError {
    const [message = "", guidance = ""] = this.codec.mask([failure.message, failure.guidance], trace);
    return { ...runErrorOf(failure), message, guidance };
  }

  /** With a `trace`, the secrets that go into what is evaluated are added to it. */
  reading(variables: Variables, trace?: Trace): Reading {
    const tracer = trace && !this.codec.texts.empty ? new SecretTracer(this, trace) : undefined;
    return { variables, logs: this.#readLogs, tracer };
  }

  readonly #readLogs = (level?: string): LogEntry[] => {
    for (const { step, at, entries } of this.history.logs.slice(this.#logsRead)) {
      const timestamp = new Date(at).toISOString();
      for (const { display, ...entry } of this.codec.display<Logged[]>(entries)) {
        if (!display) this.#logs.push({ step, timestamp, ...entry });
      }
    }
    this.#logsRead = this.history.logs.length;
    return this.#logs.filter((entry) => level === undefined || entry.level === level);
  };
}
