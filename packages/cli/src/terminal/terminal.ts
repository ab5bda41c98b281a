import { constants } from "node:os";
import { relative, resolve, sep } from "node:path";
import {
  type ContinueOptions,
  type ExecutionResult,
  LOG_LEVELS,
  type LogLevel,
  type ProcessResult,
  type RunStatus,
  type Runs,
  wrapRuns,
} from "@catalyst/definition";
import { killAllProcesses, passOnInterrupt } from "@catalyst/host";
import { formatDuration, formatSpending, formatStatus, formatTable, indent } from "./format.js";
import { hasTerminal, isInteractive, stderr, stdout } from "./io.js";
import { Progress } from "./progress.js";
import { describeResult } from "./summary.js";

/** The flags of every command that walks a run. */
export interface SessionFlags {
  json?: boolean;
  verbose?: number;
  quiet?: boolean;
  logLevel?: LogLevel;
  autonomous?: boolean;
  manual?: boolean;
  maxParallel?: number;
  sync?: boolean;
  follow?: boolean;
  waitForLock?: boolean;
  envFile?: string[];
}

const EXIT_CODES: Record<RunStatus, number> = {
  completed: 0,
  running: 0,
  failed: 1,
  cancelled: 1,
  interrupted: 1,
  paused: 3,
};
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof SIGNALS)[number];
/** How long a stop may take before the user is told why. */
const SLOW_STOP = 1000;

/** The terminal and the signals of this process, lent to the runs that one command walks. */
export class Terminal {
  /** The same runs, which show their progress and result here, ask here, and stop at a signal. */
  readonly runs: Runs;
  readonly #root: string;
  readonly #interrupt = new AbortController();
  #signal: Signal | undefined;
  #sawTerminate = false;
  /** Set while a step has the terminal. */
  #lent: { sawInterrupt: boolean } | undefined;
  #progress: Progress | undefined;

  constructor(
    runs: Runs & { root: string },
    private readonly flags: SessionFlags,
  ) {
    this.#root = runs.root;
    this.runs = wrapRuns(runs, {
      run: (playbook, inputs, options) => this.#show((own) => runs.run(playbook, inputs, { ...own, ...options })),
      resume: (runId, options) => this.#show((own) => runs.resume(runId, { ...own, ...options })),
      answer: (runId, options) => this.#show((own) => runs.answer(runId, { ...own, ...options })),
      cancel: (runId, options) => this.#show((own) => runs.cancel(runId, { ...own, ...options })),
    });
    for (const signal of SIGNALS) process.on(signal, () => this.#onSignal(signal));
  }

  get signal(): AbortSignal {
    return this.#interrupt.signal;
  }

  /** The exit code after a signal. */
  get interrupted(): number | undefined {
    return this.#signal && 128 + constants.signals[this.#signal];
  }

  readonly askSecret = async (name: string): Promise<string | undefined> =>
    (await import("./prompt.js")).askText(`The secret "${name}"`, { secret: true, signal: this.signal });

  /** Ends a command that walked one run: prints its JSON if that was asked for, and gives the exit code. */
  finish(result: ExecutionResult): number {
    if (this.flags.json) stdout.json(result);
    return (
      (result.status === "interrupted" || result.status === "running" ? this.interrupted : undefined) ??
      EXIT_CODES[result.status]
    );
  }

  #onSignal(signal: Signal): void {
    // A CI job is cancelled with SIGINT and then SIGTERM, and a closing terminal may send SIGHUP twice. Each is one request.
    const insists = signal === "SIGINT" || (signal === "SIGTERM" && this.#sawTerminate);
    this.#sawTerminate ||= signal === "SIGTERM";
    if (this.#signal) {
      if (!insists) return;
      killAllProcesses();
      process.exit(128 + constants.signals[signal]);
    }
    if (signal === "SIGINT" && this.#lent) {
      this.#lent.sawInterrupt = true;
      return;
    }
    this.#signal = signal;
    if (signal === "SIGINT") passOnInterrupt();
    this.#interrupt.abort();
    const message = "Waiting for steps to clean up. Press Ctrl-C again to end them at once.";
    setTimeout(() => this.#progress?.onEvent({ type: "warning", message }), SLOW_STOP).unref();
  }

  /** As in a shell, Ctrl-C belongs to the program that has the terminal. It interrupts the run if that then fails. */
  async #lend(program: () => Promise<ProcessResult>): Promise<ProcessResult> {
    const lent = { sawInterrupt: false };
    this.#lent = lent;
    const result = await program().finally(() => {
      this.#lent = undefined;
    });
    if (lent.sawInterrupt && result.exitCode !== 0 && !this.#signal) this.#onSignal("SIGINT");
    return result;
  }

  async #show(walk: (options: ContinueOptions) => Promise<ExecutionResult>): Promise<ExecutionResult> {
    const {
      json = false,
      verbose = 0,
      quiet = false,
      logLevel,
      autonomous,
      manual,
      maxParallel,
      sync,
      follow,
      waitForLock,
      envFile,
    } = this.flags;
    const level = logLevel ?? (quiet ? "error" : (LOG_LEVELS[LOG_LEVELS.indexOf("info") + verbose] ?? "trace"));
    const progress = new Progress({ level, quiet, json, everyStep: verbose >= 4 });
    this.#progress = progress;
    const began = Date.now();
    const { signal } = this;
    let spent = false;
    const options: ContinueOptions = {
      maxParallel,
      sync,
      follow,
      waitForLock,
      envFiles: envFile?.map((file) => fromRoot(this.#root, file)),
      signal,
      executionMode: autonomous ? "autonomous" : manual ? "manual" : undefined,
      onEvent: (event) => {
        spent ||= event.type === "spend";
        progress.onEvent(event);
      },
    };
    if (isInteractive()) {
      options.ask = (wait, withdrawn) =>
        progress.during(async () => (await import("./ask.js")).askWait(wait, withdrawn), { signal: withdrawn });
      options.askSecret = this.askSecret;
    }
    if (hasTerminal()) {
      options.lendTerminal = (step, program, stopped) =>
        progress.during(() => this.#lend(program), { signal: stopped, step });
    }
    const result = await walk(options).finally(() => {
      this.#progress = undefined;
      progress.end();
    });

    const out = json || result.error ? stderr : stdout;
    if (quiet && result.status === "completed") return result;
    const took = `${progress.steps} ${progress.steps === 1 ? "step" : "steps"} in ${formatDuration(Date.now() - began)}`;
    const detail = result.status === "running" ? "it goes on in another process" : took;
    out.line(`Run ${result.runId} ${formatStatus(result.status, out.colors)} ${out.colors.dim(`(${detail})`)}`);
    if (spent) out.line(await spendingOf(this.runs, result.runId));
    for (const line of describeResult(result, out.colors)) out.line(line);
    return result;
  }
}

/** A file within the project is kept by its place there, so that a copy of the run finds its own. */
function fromRoot(root: string, file: string): string {
  const path = relative(root, file);
  return path.split(sep)[0] === ".." ? resolve(file) : path;
}

async function spendingOf(runs: Runs, runId: string): Promise<string> {
  const { steps } = await runs.report(runId, { values: false, brief: true });
  return indent(
    formatTable(steps.flatMap(({ path, spending }) => (spending ? [[path, formatSpending(spending)]] : []))),
  );
}
