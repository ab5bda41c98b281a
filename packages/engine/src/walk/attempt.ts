import {
  type ActionContext,
  type Answer,
  CatalystError,
  isStateError,
  LOG_LEVELS,
  type Logger,
  type PlaybookActionResult,
  textOf,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Logged } from "../journal/events.js";
import { hashOf } from "../plan/hash.js";
import { toData, withinLimit } from "../values/data.js";
import { remainingBudget } from "./budget.js";
import { timedOut } from "./config.js";
import type { Task } from "./frame.js";
import { StepOutput } from "./output.js";
import { onRelease } from "./release.js";

/** How long an action that was aborted may take to notice. Its processes are always waited for. */
const GRACE = 1000;

/** One call of an effect: the context that it is lent, and all that it leaves there. */
export class Attempt {
  readonly writes = new Map<string, unknown>();
  readonly logs: Logged[] = [];
  /** The name of its log files. */
  readonly log: string;
  /** Its start is not synced yet, so its program must not be told to begin until it is. */
  syncsAtSpawn = false;
  readonly #controller = new AbortController();
  readonly #processes = new Set<Promise<unknown>>();
  #output: StepOutput | undefined;
  #closed = false;
  #onClose: (() => void) | undefined;
  /** An action may catch this, but it is the run's fault and not the step's. */
  #stateError: unknown;

  /** An attempt that is `offRecord` adds nothing to the journal. */
  constructor(
    private readonly task: Task,
    private readonly answer?: Answer,
    private readonly offRecord = false,
  ) {
    this.log = `${task.frame.run.history.count + 1}-${task.step.key.replace(/[^\w-]/g, "_").slice(0, 60)}`;
  }

  /** Gives `aborted` if our own signal ended it. A timeout, and anything thrown, become the result's error. */
  async run(
    timeout: number | undefined,
    work: (context: ActionContext) => Promise<PlaybookActionResult>,
  ): Promise<PlaybookActionResult | "aborted"> {
    const { run, stop } = this.task.frame;
    const { host } = run.parts;
    const { signal } = this.#controller;
    const cleanUps: (() => void)[] = [];
    let expired = false;

    let result = await new Promise<PlaybookActionResult | undefined>((resolve) => {
      const abort = (reason = new CatalystError("The step was stopped.", "Aborted")): void => {
        if (signal.aborted) return;
        this.#controller.abort(reason);
        // A dispatcher settles by itself, once the attempt has stopped.
        if (!run.parts.dispatcher) cleanUps.push(host.setTimer(GRACE, () => resolve(undefined)));
      };
      const inFlight = {
        abort: () => abort(),
        settled: new Promise<void>((closed) => {
          this.#onClose = closed;
        }),
      };
      run.effects.add(inFlight);
      void inFlight.settled.then(() => run.effects.delete(inFlight));
      cleanUps.push(stop.listen(() => stop.aborts && abort()));
      if (stop.aborts) return resolve(void abort());
      if (timeout !== undefined) {
        cleanUps.push(
          host.setTimer(timeout, () => {
            expired = !signal.aborted;
            abort(timedOut(timeout));
          }),
        );
      }
      (async () => work(this.#context()))().then(
        (returned) => resolve(isRecord(returned) ? returned : { value: returned }),
        (error: unknown) => resolve({ error: (error ?? new Error("The action failed.")) as CatalystError }),
      );
    });
    for (const cleanUp of cleanUps) cleanUp();
    if (signal.aborted) await Promise.allSettled(this.#processes);

    try {
      this.#output?.close();
    } catch (error) {
      this.#stateError ??= error;
    }
    const fault = this.#stateError ?? (isStateError(result?.error) ? result.error : undefined);
    if (fault) {
      run.hooks.halt(fault);
      return "aborted";
    }
    if (expired) result = { value: result?.value, error: signal.reason as CatalystError };
    // An effect that succeeded in spite of the signal did take place.
    return !result || (signal.aborted && !expired && result.error) ? "aborted" : result;
  }

  /** Call this once its result is on record: a run that is stopping waits for that. */
  close(): void {
    this.#closed = true;
    this.#onClose?.();
  }

  #context(): ActionContext {
    const { step, record, frame, path, scope } = this.task;
    const { run, plan, cwd, secret } = frame;
    const { codec } = run;
    const { host, limits, settings, evaluator } = run.parts;
    const { signal } = this.#controller;
    const feedback = record.feedback && codec.decodeFailure(record.feedback);
    const note: typeof run.record = (event) => {
      if (!this.#closed && !this.offRecord) this.#guard(() => run.record(event, record));
    };
    const flush = (sync: boolean): Promise<void> => run.writer.flush(sync).catch((error: unknown) => this.#fail(error));

    return {
      runId: run.runId,
      step: path,
      name: step.source.name,
      secret,
      root: host.root,
      cwd,
      signal,
      env: host.env,
      limits,
      settings,
      playbook: {
        name: plan.playbook.name,
        owner: plan.playbook.owner,
        file: plan.file && host.files.resolve(plan.file),
        get files() {
          const files = [...record.lineage()].flatMap(({ playbook }) => playbook?.file ?? []);
          return files.map((file) => host.files.resolve(codec.decode<string>(file)));
        },
      },
      authored: step.literal ? undefined : step.config,
      logger: this.#logger(),
      variables: {
        get: (name) => toData(this.writes.has(name) ? this.writes.get(name) : scope.get(name)),
        set: (name, value) => void this.writes.set(name, withinLimit(toData(value) ?? null, limits.valueBytes, path)),
        names: () => [...new Set([...scope.names(), ...this.writes.keys()])],
      },
      secrets: { add: (value) => run.secrets.fromAction(value), mask: (text) => codec.masker.mask(text) },
      get idempotencyKey() {
        const generations = [...record.lineage()].map(({ generation = 0 }) => generation);
        return `${run.history.run?.nonce}-${hashOf([path, generations])}`;
      },
      progress: codec.decode(record.progress),
      answer: this.answer,
      feedback: feedback && { code: feedback.code, message: codec.mask(feedback.message) },
      remainingBudget: () => remainingBudget(frame),
      recordProgress: async (progress) => {
        note({ type: "progress", path, progress: codec.encode(toData(progress)) });
        await flush(true);
      },
      reportSpending: ({ usd, tokens }) => {
        const spending = {
          usd: Number.isFinite(usd) ? usd : undefined,
          tokens: Number.isFinite(tokens) ? tokens : undefined,
        };
        note({ type: "spend", path, spending });
        run.emit({ type: "spend", step: path, spending });
        run.hooks.idle();
      },
      output: (text, stream = "stdout", { live = true } = {}) => {
        if (!secret && !this.#closed) this.#guard(() => this.#openOutput().write(stream, text, live));
      },
      onRelease: (release) => onRelease(run, release),
      spawn: (command, args, options = {}) => {
        const { onDescriptor } = options;
        let onRecord: Promise<void> | undefined;
        const process = host.spawn(command, args, {
          ...options,
          onDescriptor:
            onDescriptor &&
            ((channel) =>
              void onRecord
                ?.then(() => onDescriptor(channel))
                .catch((error: unknown) => this.#controller.abort(error))),
          cwd: options.cwd === undefined ? cwd : host.files.resolve(cwd, options.cwd),
          signal: options.signal && options.signal !== signal ? AbortSignal.any([signal, options.signal]) : signal,
          log: secret ? undefined : this.#openOutput(),
          maxBytes: limits.valueBytes,
          onStart: (identity) => {
            note({ type: "process", path, process: identity });
            onRecord = flush(this.syncsAtSpawn);
            onRecord.catch(() => this.#controller.abort(this.#stateError));
          },
        });
        this.#processes.add(process);
        return process.catch((error: unknown) => this.#fail(error));
      },
      writeFile: (file, content) => host.files.write(host.files.resolve(cwd, file), content),
      renderDocument: (template, data) => evaluator.templates.renderDocument(template, data),
    };
  }

  #logger(): Logger {
    const {
      path,
      frame: { run, secret },
    } = this.task;
    const keep = (entry: Logged): void => {
      if (secret || this.#closed) return;
      this.logs.push(entry);
      if (!run.options.onEvent) return;
      const { display, ...shown } = run.codec.display<Logged>(run.codec.encodeFields(entry));
      const timestamp = new Date(run.parts.host.now()).toISOString();
      run.emit(
        display
          ? { type: "display", step: path, message: shown.message }
          : { type: "log", entry: { ...shown, level: entry.level, step: path, timestamp } },
      );
    };
    const logger: Partial<Logger> = {
      display: (message) =>
        keep({ level: "info", source: "Playbook", action: "display", message: textOf(message), display: true }),
    };
    for (const level of LOG_LEVELS) {
      logger[level] = (message, { source = "Playbook", action = "Playbook", data } = {}) =>
        keep({
          level,
          source,
          action,
          message: textOf(message),
          ...(data === undefined ? {} : { data: toData(data) }),
        });
    }
    return logger as Logger;
  }

  #openOutput(): StepOutput {
    const {
      path,
      frame: { run },
    } = this.task;
    this.#output ??= new StepOutput(run.parts.host, () => ({
      file: run.writer.logFile(this.log),
      masker: run.codec.masker,
      onText: (stream, text) => run.emit({ type: "output", step: path, stream, text }),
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
