import {
  type ActionContext,
  type FetchOptions,
  type Host,
  type HostProcessOptions,
  isStateError,
  type ProcessIdentity,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { AttemptNote, Logged } from "../journal/events.js";
import { traceOf } from "../journal/references.js";
import { toData, withinLimit } from "../values/data.js";
import { Traced, untraced } from "../values/scope.js";
import type { Abort } from "./abort.js";
import { withBigIntegersAsText } from "./big-integers.js";
import type { Notes } from "./chain.js";
import type { Invocation, Runtime } from "./invocation.js";
import { announceEntry, createLogger } from "./logger.js";
import { withOnDemand } from "./on-demand.js";
import { StepOutput } from "./output.js";

/** How a program ends on SIGHUP, SIGINT, SIGKILL and SIGTERM, and a shell whose child did. */
const SIGNAL_EXITS = [129, 130, 137, 143];

/** The context that one attempt is lent, and all that the action leaves there. */
export class AttemptContext {
  readonly writes = new Map<string, unknown>();
  readonly logs: Logged[] = [];
  /** The attempt's start is not synced yet, so its program must not be told to begin until it is. */
  syncsAtSpawn = false;
  /** One of its programs was ended by a signal that Catalyst did not send. */
  signalled = false;
  readonly #processes = new Set<Promise<unknown>>();
  /** Its programs that have ended by themselves, and may have left something running. */
  readonly #finished: ProcessIdentity[] = [];
  #output: StepOutput | undefined;
  #ended = false;
  /** An action may catch this, but it is the run's fault and not the step's. */
  #stateError: unknown;

  constructor(
    private readonly runtime: Runtime,
    private readonly invocation: Invocation,
    private readonly controller: Abort,
  ) {}

  get notes(): Notes {
    const { trace } = this.invocation;
    return {
      trace,
      heir: this.invocation,
      get: (by) => this.invocation.earlier.notes?.get(by),
      record: (note) => this.#recordDurably(note),
    };
  }

  lend({ timeout, takesBigIntegers }: { timeout?: number; takesBigIntegers?: boolean }): ActionContext {
    const { runtime, invocation, controller } = this;
    const { path, cwd, variables, playbook, earlier, trace } = invocation;
    const { secret } = invocation.step;
    const { codec } = runtime;
    const { host, limits, settings, evaluator } = runtime.parts;
    const feedback = earlier.feedback && codec.decodeFailure(earlier.feedback);
    const output = feedback?.metadata?.shortened ? outputOf(feedback.value) : undefined;
    const file = playbook.file && host.files.resolve(playbook.file);

    const context: Omit<ActionContext, "signal" | "env" | "idempotencyKey"> = {
      runId: runtime.runId,
      step: path,
      name: invocation.name,
      secret: secret || undefined,
      root: host.root,
      cwd,
      timeout,
      limits,
      settings,
      playbook: withOnDemand({ name: playbook.name, owner: playbook.owner, file }, { files: () => playbook.files?.() }),
      authored: invocation.authored,
      logger: createLogger((entry) => {
        if (secret || this.#ended) return;
        this.logs.push(entry);
        if (runtime.watched) announceEntry(runtime, invocation, entry);
      }),
      variables: {
        get: (name) => {
          const held = this.writes.has(name) ? this.writes.get(name) : variables.held(name);
          if (held instanceof Traced) traceOf(held.stored, trace);
          const data = toData(untraced(held));
          return takesBigIntegers ? data : withBigIntegersAsText(data);
        },
        set: (name, value) => void this.writes.set(name, withinLimit(toData(value) ?? null, limits.valueBytes, path)),
        names: () => [...new Set([...variables.names(), ...this.writes.keys()])],
      },
      secrets: { add: (value) => runtime.secrets.fromAction(value), mask: (text) => codec.mask(text, trace) },
      progress: codec.decode(earlier.progress),
      answer: invocation.answer,
      feedback: feedback && {
        code: feedback.code,
        message: codec.mask(feedback.message, trace),
        output: output && codec.mask(output, trace),
      },
      remainingBudget: invocation.remainingBudget,
      recordProgress: async (progress) => {
        this.#record({ type: "progress", progress: codec.encode(toData(progress), trace) });
        await this.#flush(true);
      },
      reportSpending: ({ usd, tokens }, model) => {
        const spending = {
          usd: Number.isFinite(usd) ? usd : undefined,
          tokens: Number.isFinite(tokens) ? tokens : undefined,
        };
        this.#record({ type: "spend", spending, model: model || undefined });
        runtime.emit({ type: "spend", step: path, spending });
        runtime.hooks.idle();
      },
      output: (text, stream = "stdout", { live = true } = {}) => {
        if (!secret && !this.#ended) this.#guard(() => this.#openOutput().write(stream, text, live));
      },
      onRelease: (release) => void runtime.releases.push(release),
      spawn: (command, args, options) => this.#spawn(command, args, options),
      fetch: host.fetch && ((url, options) => this.#fetch(url, options)),
      writeFile: (file, content) => host.files.write(host.files.resolve(cwd, file), content),
      renderDocument: (template, data) => evaluator.templates.renderDocument(template, data),
    };
    return withOnDemand(context, {
      signal: () => controller.signal,
      env: () => ({ ...host.env, ...invocation.env, CATALYST_RUN_ID: runtime.runId }),
      idempotencyKey: () => invocation.idempotencyKey(),
    });
  }

  /** Gives the error, if the run's files could not be written at some point of the attempt. */
  closeOutput(): unknown {
    try {
      this.#output?.close();
    } catch (error) {
      this.#stateError ??= error;
    }
    return this.#stateError;
  }

  /** After an abort: resolves once all that the attempt started is gone. */
  async stopProcesses(): Promise<void> {
    const stopLeftovers = (): Promise<unknown> =>
      Promise.all(this.#finished.splice(0).map((identity) => this.runtime.parts.host.stopProcess(identity)));
    await Promise.allSettled([...this.#processes, stopLeftovers()]);
    await stopLeftovers();
  }

  /** Whatever the action does with its context from here on is dropped. */
  end(): void {
    this.#ended = true;
  }

  #spawn(...[command, args, options = {}]: Parameters<ActionContext["spawn"]>): ReturnType<ActionContext["spawn"]> {
    const { controller } = this;
    const { signal } = controller;
    const { host, limits } = this.runtime.parts;
    const { path, cwd, step, env, grace, terminal } = this.invocation;
    const { onDescriptor } = options;
    let onRecord: Promise<void> | undefined;
    let started: ProcessIdentity | undefined;
    const lend = options.onStdio ? undefined : terminal?.lend;
    const given: HostProcessOptions = {
      ...options,
      grace,
      terminal: lend && terminal,
      env: options.cleanEnv ? options.env : { ...env, CATALYST_RUN_ID: this.runtime.runId, ...options.env },
      onDescriptor:
        onDescriptor &&
        ((channel) =>
          void onRecord?.then(() => onDescriptor(channel)).catch((error: unknown) => controller.abort(error))),
      cwd: options.cwd === undefined ? cwd : host.files.resolve(cwd, options.cwd),
      signal: options.signal && options.signal !== signal ? AbortSignal.any([signal, options.signal]) : signal,
      log: step.secret ? undefined : this.#openOutput(),
      maxBytes: limits.valueBytes,
      onStart: (identity) => {
        started = identity;
        this.#record({ type: "process", process: identity });
        onRecord = this.#flush(this.syncsAtSpawn);
        onRecord.catch(() => controller.abort(this.#stateError));
      },
    };
    const process = lend
      ? lend(path, () => host.spawn(command, args, given), signal)
      : host.spawn(command, args, given);
    this.#processes.add(process);
    process.then(
      ({ exitCode, timedOut }) => {
        if (started) this.#finished.push(started);
        this.signalled ||= SIGNAL_EXITS.includes(exitCode) && !timedOut && !options.signal?.aborted;
      },
      () => {},
    );
    return process.catch((error: unknown) => this.#fail(error));
  }

  #fetch(url: string | URL, options: FetchOptions = {}): Promise<Response> {
    const { signal } = this.controller;
    const { codec, parts } = this.runtime;
    const { env, trace } = this.invocation;
    return (parts.host as Required<Host>).fetch(url, {
      ...options,
      env: { ...parts.host.env, ...env },
      signal: options.signal ? AbortSignal.any([signal, options.signal]) : signal,
      holdsSecret: (text) => codec.mask(text, trace) !== text,
    });
  }

  #record(note: AttemptNote): void {
    if (!this.#ended) this.#guard(() => this.invocation.record(note));
  }

  #recordDurably(note: AttemptNote): Promise<void> {
    this.#record(note);
    return this.#flush(true);
  }

  #flush(sync: boolean): Promise<void> {
    return this.runtime.writer.flush(sync).catch((error: unknown) => this.#fail(error));
  }

  #openOutput(): StepOutput {
    const { runtime } = this;
    const { path, log, trace } = this.invocation;
    this.#output ??= new StepOutput(runtime.parts.host, () => ({
      file: runtime.writer.logFile(log),
      masker: runtime.codec.texts.maskerFor(trace),
      onText: (stream, text) => runtime.emit({ type: "output", step: path, stream, text }),
    }));
    return this.#output;
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): never {
    if (isStateError(error)) this.#stateError ??= error;
    throw error;
  }
}

/** All that a command printed. */
function outputOf(value: unknown): string | undefined {
  return isRecord(value) ? [value.stdout, value.stderr].filter((text) => typeof text === "string").join("") : undefined;
}
