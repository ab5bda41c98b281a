import type {
  AnswerOptions,
  ContinueOptions,
  ExecutionOptions,
  ExecutionResult,
  PlaybookSource,
  ResumeOptions,
  RunReport,
} from "@catalyst/definition";
import {
  type ActionRegistry,
  CatalystError,
  DEFAULT_LIMITS,
  type Diagnostic,
  type InputParameter,
  type Interceptor,
  type LoadedPlaybook,
  type PlaybookLoader,
  type PlaybookOutline,
  type PlaybookState,
  type Runs,
  type RunWatch,
  type StoredRun,
} from "@catalyst/definition";
import type { EngineOptions } from "./api.js";
import { checkPlan } from "./check/check.js";
import { History } from "./journal/history.js";
import { MemoryRunStore } from "./journal/memory-store.js";
import { failureOf, runErrorOf } from "./outcomes/outcome.js";
import { type ActionSource, Catalog } from "./parts/catalog.js";
import { DependencyChecker } from "./parts/dependency-checker.js";
import type { Parts } from "./parts/parts.js";
import { compile } from "./plan/compile.js";
import { outlineOf } from "./plan/outline.js";
import { Performer } from "./remote/perform.js";
import { readRun, statusOf, viewOf } from "./report/read.js";
import { reportOf } from "./report/report.js";
import { snapshotOf } from "./report/snapshot.js";
import { cancelRun } from "./resume/cancel.js";
import { answerRun, resumeRun } from "./resume/continue.js";
import { rerun } from "./resume/rerun.js";
import { startRun } from "./session/start.js";
import { Evaluator } from "./values/evaluator.js";
import { resolveInputs } from "./values/inputs.js";
import { Scope } from "./values/scope.js";

const NO_LOADER: PlaybookLoader = {
  load: async (reference) => {
    throw new CatalystError(`There is no playbook "${reference}".`, "PlaybookNotFound", "Give the engine a `loader`.");
  },
};

/**
 * Checks and runs playbooks. A method that rejects has refused, and no step has run; a run that fails, pauses or is
 * interrupted resolves with that status.
 */
export class PlaybookEngine implements Runs {
  readonly #parts: Parts;
  #performer: Performer | undefined;

  constructor({
    host,
    templates,
    store = new MemoryRunStore(),
    loader = NO_LOADER,
    actions = [],
    ...rest
  }: EngineOptions) {
    const limits = { ...DEFAULT_LIMITS, ...rest.limits };
    this.#parts = {
      host,
      store,
      loader,
      limits,
      settings: rest.settings ?? {},
      interceptors: distinct(rest.interceptors ?? []),
      catalog: new Catalog(actions),
      evaluator: new Evaluator(host, templates, limits),
      dependencies: new DependencyChecker(host),
    };
  }

  /** Every action that steps can name, built-in ones too. */
  get actions(): ActionRegistry {
    return this.#parts.catalog.registry;
  }

  /** Adds an action, or replaces an effect. */
  registerAction(name: string, action: ActionSource): void {
    this.#parts.catalog.add(name, action);
  }

  /** All the mistakes in a playbook and its children. What this machine lacks is only a warning here. */
  async validate(playbook: PlaybookSource): Promise<Diagnostic[]> {
    const loaded = await this.#load(playbook);
    const plan = compile(loaded, this.actions);
    const options = { children: true, machine: "warning", shapes: true } as const;
    return (await checkPlan(this.#parts, plan, loaded, options)).diagnostics;
  }

  /** What `run` would refuse in these inputs. */
  checkInputs(declared: readonly InputParameter[], given: Record<string, unknown>): Diagnostic[] {
    const { problems } = resolveInputs(declared, given, this.#parts.evaluator.validator);
    return problems.map(({ code, message, guidance }) => ({ severity: "error", code, message, guidance }));
  }

  /** A playbook's steps as a tree. */
  async outline(playbook: PlaybookSource): Promise<PlaybookOutline> {
    const loaded = await this.#load(playbook);
    return outlineOf(compile(loaded, this.actions), loaded.locate);
  }

  /** Fills in the placeholders of authored text or data, as in a step's config. */
  evaluate(authored: unknown, variables: Record<string, unknown>): unknown {
    return this.#parts.evaluator.value(authored, { variables: new Scope(undefined, variables) });
  }

  async run(
    playbook: PlaybookSource,
    inputs: Record<string, unknown> = {},
    options: ExecutionOptions = {},
  ): Promise<ExecutionResult> {
    const loaded = await this.#load(playbook);
    const { rerun: earlier } = checked(options);
    return earlier
      ? rerun(this.#parts, loaded, inputs, { ...options, rerun: earlier })
      : startRun(this.#parts, loaded, inputs, options);
  }

  /** Goes on after a pause, a failure, a crash or an edit. */
  async resume(runId: string, options: ResumeOptions = {}): Promise<ExecutionResult> {
    await this.#require(runId, options);
    return resumeRun(
      this.#parts,
      runId,
      checked(options),
      options.playbook ? await this.#load(options.playbook) : undefined,
    );
  }

  /** Answers a wait, and goes on with the run. If another process holds the run, that one does. */
  async answer(runId: string, options: AnswerOptions): Promise<ExecutionResult> {
    await this.#require(runId, options);
    return answerRun(
      this.#parts,
      runId,
      checked(options),
      options.playbook ? await this.#load(options.playbook) : undefined,
    );
  }

  /** Stops a run for good: ends its steps, runs its `finally` blocks and frees its locks. */
  async cancel(runId: string, options: ContinueOptions = {}): Promise<ExecutionResult> {
    await this.#require(runId, options);
    return cancelRun(this.#parts, runId, checked(options));
  }

  status(runId: string): Promise<ExecutionResult> {
    return statusOf(this.#parts, runId);
  }

  /** Every step of a run. `values: false` leaves out configs and values, and `brief` most steps of a long run. */
  async report(runId: string, options?: { values?: boolean; brief?: boolean }): Promise<RunReport> {
    return reportOf(await readRun(this.#parts, runId), this.actions, options);
  }

  /** @internal The same for a journal in hand, where nothing may be awaited. `held` says whether a process is walking it. */
  reportOf(stored: StoredRun, held: boolean, options?: { values?: boolean; brief?: boolean }): RunReport {
    return reportOf(viewOf(this.#parts, stored, History.read(stored), held), this.actions, options);
  }

  /** The unarchived runs and the newest `archived` others, newest first. A run that cannot be read has an `error`. */
  async list(options: { archived?: number } = {}): Promise<PlaybookState[]> {
    return this.#statesOf(await this.#parts.store.list(options));
  }

  /** Follows what `list` gives. Undefined if the store cannot. */
  async watch(options: { archived?: number } = {}): Promise<RunWatch<PlaybookState> | undefined> {
    const watch = await this.#parts.store.watch?.(options);
    return (
      watch && {
        next: () => watch.next().then(async (some) => ({ ...some, changed: await this.#statesOf(some.changed) })),
        close: () => watch.close(),
      }
    );
  }

  /** Text that is quick to get, and differs whenever the report would. Undefined if the store cannot tell. */
  async revision(runId: string): Promise<string | undefined> {
    const { store } = this.#parts;
    const written = (await store.read(runId)).revision?.();
    return written === undefined ? undefined : `${written}-${(await store.holder(runId))?.pid}`;
  }

  /** The same as `list`. */
  runs(options: { archived?: number } = {}): Promise<PlaybookState[]> {
    return this.list(options);
  }

  /** @internal The side that makes the attempts which another engine's `remoteEffects` sends. */
  get performer(): Performer {
    this.#performer ??= new Performer(this.#parts);
    return this.#performer;
  }

  async #statesOf(stored: { runId: string; state?: PlaybookState }[]): Promise<PlaybookState[]> {
    const states: PlaybookState[] = [];
    for (const { runId, state } of stored) {
      const current = state && (state.status !== "running" || (await this.#parts.store.holder(runId)));
      states.push(current ? state : await this.#stateFromJournal(runId, state));
    }
    return states;
  }

  async #stateFromJournal(runId: string, stale: PlaybookState | undefined): Promise<PlaybookState> {
    try {
      const { history, codec, result, stored } = await readRun(this.#parts, runId);
      return { ...((!history.run && stored.legacy) || snapshotOf(runId, history, codec)), status: result.status };
    } catch (error) {
      const unknown = {
        playbookName: "",
        startTime: "",
        inputs: {},
        variables: {},
        completedSteps: [],
        currentStepName: "",
      };
      return { ...unknown, ...stale, runId, status: "interrupted", error: runErrorOf(failureOf(error, "")) };
    }
  }

  async #require(runId: string, { precondition }: ContinueOptions): Promise<void> {
    precondition?.(reportOf(await readRun(this.#parts, runId), this.actions, { values: false }));
  }

  async #load(source: PlaybookSource): Promise<LoadedPlaybook> {
    if (typeof source === "string") return this.#parts.loader.load(source);
    return ("playbook" in source ? source : { playbook: source }) as LoadedPlaybook;
  }
}

function distinct(interceptors: readonly Interceptor[]): readonly Interceptor[] {
  const names = interceptors.map(({ name }) => name);
  if (names.every((name, index) => name && names.indexOf(name) === index)) return interceptors;
  const message = `Each interceptor needs a name of its own, and these are ${JSON.stringify(names)}.`;
  throw new CatalystError(message, "InvalidOption", "The journal keeps an interceptor's notes under its `name`.");
}

function checked<T extends ExecutionOptions & ResumeOptions>(options: T): T {
  const needsGit = (["worktree", "share", "takeOver", "restore"] as const).find((name) => options[name]);
  if (needsGit) {
    const guidance = "Use createCatalyst(), or the layers of @catalyst/workspace.";
    throw new CatalystError(`An engine alone has no option "${needsGit}".`, "InvalidOption", guidance);
  }
  const { maxParallel = 1 } = options;
  if (Number.isInteger(maxParallel) && maxParallel >= 1) return options;
  throw new CatalystError(`maxParallel cannot be ${maxParallel}.`, "InvalidOption", "Give a whole number, 1 or more.");
}
