import type { ExecutionResult } from "@catalyst/definition";
import { type Answer, CatalystError, isCatalystError, type Outcome, type RunMessage } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { releaseKept } from "../invoke/invocation.js";
import type { RunEnded, Stored } from "../journal/events.js";
import { mapValues } from "../journal/references.js";
import { failureOf } from "../outcomes/outcome.js";
import { propertyOf } from "../plan/blocks.js";
import type { Plan } from "../plan/plan.js";
import { resultOf, snapshotOf } from "../report/snapshot.js";
import type { Run } from "../run/run.js";
import { cleanUpError } from "../steps/clean-up.js";
import { playbookScope, runPlaybook } from "../walk/playbook.js";
import { Summaries } from "./summaries.js";

/** What another process leaves for the holder of a run. `wait` is the id of the wait that is answered. */
export type Message = { type: "cancel" } | { type: "answer"; wait: number; answer: Answer | "due" };

type Ending = Outcome | { status: "paused"; queued?: true } | { status: "interrupted"; fault?: unknown };

const PULSE = 200;
const PULSES_PER_SNAPSHOT = 5;

/** Walks a run until it ends, pauses or is interrupted, and leaves its journal, snapshot and locks in order. */
export class Session {
  #onEnd: (ending: Ending) => void = () => {};
  #stopPulse: (() => void) | undefined;
  #settling = false;
  #receiving: Promise<void> | undefined;
  /** How many events there were at the last write, sync and snapshot. */
  readonly #seen = { written: 0, synced: 0, saved: 0 };
  #warned = false;
  readonly #summaries: Summaries;

  constructor(private readonly run: Run) {
    this.#summaries = new Summaries(run);
  }

  /** Without a plan there is nothing to walk, and the run ends as cancelled. */
  async drive(plan: Plan | undefined, resumed: boolean): Promise<ExecutionResult> {
    const { run } = this;
    const { signal, drain } = run.options;
    const interrupt = (): void => this.#end({ status: "interrupted" });
    const ending = new Promise<Ending>((resolve) => {
      this.#onEnd = resolve;
    });
    run.hooks = { idle: () => this.#settle(), halt: (fault) => this.#end({ status: "interrupted", fault }) };
    signal?.addEventListener("abort", interrupt);
    if (signal?.aborted) interrupt();
    const close = (): void => run.slots.close(interrupt);
    drain?.addEventListener("abort", close);
    if (drain?.aborted) close();
    this.#walk(plan, resumed).then((outcome) => this.#end(outcome), run.hooks.halt);
    const ended = await ending;
    signal?.removeEventListener("abort", interrupt);
    drain?.removeEventListener("abort", close);

    this.#stopPulse?.();
    run.waits.freeze();
    for (const effect of run.effects.all()) effect.abort();
    await Promise.all([this.#receiving, ...run.effects.all().map(({ settled }) => settled)]);
    await releaseKept(run);
    return this.#close(ended);
  }

  /** Stores a new run, for a resume to begin. */
  enqueue(): Promise<ExecutionResult> {
    this.run.commit();
    return this.#close({ status: "paused", queued: true });
  }

  async #walk(plan: Plan | undefined, resumed: boolean): Promise<Outcome> {
    const { run } = this;
    const { history, codec, parts } = run;
    run.commit();
    await run.during(run.writer.flush(false));
    await run.during(this.#saveSnapshot());
    if (!plan) return { status: "cancelled" };
    run.emit({ type: "run-start", runId: run.runId, playbook: plan.playbook.name, resumed });
    if (run.writer.onMessage) run.writer.onMessage(() => void this.#receive());
    else this.#pulse(1);

    if (history.root.stops?.has("cancel")) run.stop.request("cancel");
    run.allowParallel(largestParallel(plan));
    const inputs = mapValues((history.run?.inputs ?? {}) as Record<string, Stored>, (stored) =>
      codec.decodeHeld(stored),
    );
    const scope = playbookScope(run, plan, inputs);
    scope.merge(Object.entries(codec.decode<object>(history.run?.imported?.variables ?? {})));
    const cwd = parts.host.files.resolve(history.run?.cwd ?? ".");
    const { stop, trace } = run;
    const env = { values: run.secrets.fromFiles, authored: new Set<string>(), trace: new Set<string>() };
    // Each step copies its frame, which is quick only while all frames have the same keys.
    const outside = { callers: [], depth: 0, round: undefined, inLoop: false, inherited: undefined };
    const frame = {
      run,
      plan,
      record: history.root,
      stop,
      firmStop: stop,
      trace,
      cwd,
      env,
      fork: undefined,
      watch: undefined,
      ...outside,
    };
    return runPlaybook(frame, scope);
  }

  #end(ending: Ending): void {
    this.run.frozen = true;
    this.#onEnd(ending);
  }

  /** Once pending promises have had their turn: writes what is new, and pauses if nothing can move. */
  #settle(): void {
    const { run } = this;
    if (this.#settling || run.frozen) return;
    this.#settling = true;
    const stuck = (): boolean => !run.frozen && !run.busy && run.waits.any;
    const settle = async (): Promise<void> => {
      await run.parts.host.tick();
      this.#settling = false;
      if (run.frozen) return;
      const { count } = run.history;
      if (this.#seen.written !== count) await run.writer.flush(false);
      this.#seen.written = count;
      if (!stuck()) return;
      await this.#receive();
      await run.parts.host.tick();
      if (run.history.count !== count) this.#settle();
      else if (stuck()) this.#end({ status: "paused" });
    };
    settle().catch(run.hooks.halt);
  }

  #pulse(number: number): void {
    const { run } = this;
    const pulse = async (): Promise<void> => {
      await this.#receive();
      const slow = number % PULSES_PER_SNAPSHOT === 0;
      if (slow && !run.frozen) for (const save of run.clocks) save();
      const { count } = run.history;
      if (!run.frozen && this.#seen.synced !== count) await run.writer.flush(true);
      this.#seen.synced = count;
      if (slow && !run.frozen && this.#seen.saved !== count) await this.#saveSnapshot();
      if (slow && !run.frozen) this.#summaries.saveIfDue();
      this.#pulse(number + 1);
    };
    if (!run.frozen) this.#stopPulse = run.parts.host.setTimer(PULSE, () => void pulse().catch(run.hooks.halt));
  }

  #receive(): Promise<void> {
    const { run } = this;
    const handle = async (received: RunMessage): Promise<void> => {
      const message = received as Message;
      // Throwing leaves the message for its sender to take back.
      if (run.frozen) throw new CatalystError("The run has stopped.", "RunStopped");
      if (message.type === "cancel") {
        if (!run.stop.reason) run.record({ type: "stop", path: "", reason: "cancel" });
        run.stop.request("cancel");
      } else {
        const open = run.history.openWaits().find(({ wait }) => wait.id === message.wait);
        if (open) run.waits.answer(open, message.answer);
      }
      await run.writer.flush(true);
    };
    this.#receiving ??= run.writer
      .receive(handle)
      .catch(run.hooks.halt)
      .finally(() => {
        this.#receiving = undefined;
      });
    return this.#receiving;
  }

  async #saveSnapshot(): Promise<void> {
    const { run } = this;
    this.#seen.saved = run.history.count;
    try {
      await run.writer.saveSnapshot(snapshotOf(run.runId, run.history, run.codec));
    } catch (error) {
      if (!this.#warned) run.warn(`The run's snapshot could not be written: ${messageOf(error)}`);
      this.#warned = true;
    }
  }

  async #close(ending: Ending): Promise<ExecutionResult> {
    const { run } = this;
    const { runId, history, codec, writer } = run;
    let fault = ending.status === "interrupted" ? ending.fault : undefined;
    const event = endOf(ending, run);
    try {
      for (const save of run.clocks) save();
      // Before the end is on record, so that a crash here leaves no lock with a run that nobody will resume.
      if (event.status !== "paused" && event.status !== "interrupted") await run.parts.store.locks.release(runId);
      run.record(event);
      await writer.flush(true);
      await this.#saveSnapshot();
      this.#summaries.save();
    } catch (error) {
      fault ??= error;
    }
    // A cancelled run whose clean-up stopped short stays where a resume can finish that.
    const archive =
      fault === undefined && (event.status === "completed" || event.status === "cancelled") && !event.error?.reopen;
    await writer.close({ archive }).catch((error: unknown) => {
      if (archive) run.warn(`The run could not be moved to the history: ${messageOf(error)}`);
      else fault ??= error;
    });
    const result = resultOf(runId, history, codec, "interrupted");
    if (fault === undefined) return result;
    return { ...result, status: "interrupted", outputs: {}, error: run.shownError(faultOf(fault)) };
  }
}

function endOf(ending: Ending, run: Run): RunEnded {
  const { codec, stop, trace } = run;
  if (ending.status === "paused") return { type: "end", status: "paused", queued: ending.queued };
  if (ending.status === "interrupted") {
    return {
      type: "end",
      status: "interrupted",
      error: ending.fault === undefined ? undefined : codec.encodeFailure(faultOf(ending.fault)),
    };
  }
  if (stop.reason || ending.status === "cancelled") {
    const left = cleanUpError(run);
    return { type: "end", status: "cancelled", error: left && codec.encodeFailure(left) };
  }
  if ("error" in ending)
    return { type: "end", status: "failed", error: codec.encodeFailure({ ...ending.error, value: undefined }, trace) };
  return { type: "end", status: "completed", outputs: codec.encode(ending.value, trace) };
}

function faultOf(fault: unknown): ReturnType<typeof failureOf> {
  const failure = failureOf(fault, "", "InternalError");
  return isCatalystError(fault)
    ? failure
    : { ...failure, guidance: "This is a fault in Catalyst or in a flow. The run can be resumed." };
}

function largestParallel({ sites }: Plan): number {
  let largest = 0;
  for (const step of sites.values()) {
    for (const { block } of step.nested)
      largest = Math.max(largest, Number(propertyOf(step, block.traits?.atOnce)) || 0);
  }
  return largest;
}
