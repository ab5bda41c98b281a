import type { Answer, OpenWait, Refusal, StepFailure, WaitRequest } from "@catalyst/definition";
import type { Logged, WaitSlot } from "../journal/events.js";
import type { OpenWaitRecord } from "../journal/history.js";
import { traceOf } from "../journal/references.js";
import type { WaitRecord } from "../journal/step-record.js";
import { never } from "../outcomes/outcome.js";
import { checkedAnswer, isAnswerable } from "./answers.js";
import { itemsOf, type Task } from "./frame.js";
import type { Run } from "./run.js";

export type WaitEnd = Answer | "due" | "cancelled";

const LONGEST_SLEEP = 60_000;
/** How often `follow` looks again at a wait that names no time. */
const FOLLOW_EVERY = 30_000;
/** Each pending wait holds some kilobytes of calls, so past this many the loops that can do so let go of theirs. */
const MOST_PENDING = 1000;
const FOR_PEOPLE = new Set(["approval", "question", "inquiry", "outcome-unknown"]);

/** The waits of a run. A wait is a promise that stays pending: the run pauses when nothing else can move. */
export class Waits {
  readonly #pending = new Map<WaitRecord, { end(how: WaitEnd): void; dispose(): void }>();
  readonly #parked = new Map<WaitRecord, { wake(wait: WaitRecord): void }>();
  #asking: Promise<unknown> = Promise.resolve();

  constructor(private readonly run: Run) {}

  get any(): boolean {
    return this.#pending.size + this.#parked.size > 0;
  }

  /** Puts a wait on record, in the place of any earlier one in its slot. */
  open(
    { step, record, path, label, frame: { trace, secret, round } }: Task,
    slot: WaitSlot,
    request: WaitRequest,
    about?: { error?: StepFailure; logs?: Logged[] },
  ): void {
    const { codec } = this.run;
    const { kind, ...rest } = request;
    // Not a spread, which gives each of thousands a shape of its own.
    const stored = Object.assign({}, codec.encodeFields(rest, trace), { kind });
    const error = about?.error && codec.encodeFailure(about.error, trace);
    const logs = about?.logs?.length ? about.logs.map((entry) => codec.encodeFields(entry, trace)) : undefined;
    const place = label === undefined && !round ? undefined : { label, items: itemsOf(round) };
    const provisional = (slot === "flow" && (step.source.pin || step.source.recheck)) || undefined;
    this.run.record({ type: "wait", path, slot, place, request: stored, error, logs, secret, provisional }, record);
  }

  /** Opens a flow's answered wait again. Nothing answers it by itself now, since that answer would be refused too. */
  askAgain({ record, path, frame: { trace } }: Task, refusal: Refusal): void {
    const answered = record.waits?.get("flow");
    if (answered?.answer === undefined) throw new TypeError(`The step "${path}" has no answer to refuse.`);
    const { place, request: earlier, secret, provisional } = answered;
    const { automatic: _automatic, until: _until, expires: _expires, ...request } = earlier as WaitRequest;
    const stored = this.run.codec.encodeFields({ ...refusal }, trace);
    this.run.record({ type: "wait", path, slot: "flow", place, request, secret, provisional, refusal: stored }, record);
  }

  /** Opens a wait unless the journal has it already, and waits for its end. */
  async for(task: Task, slot: WaitSlot, request: WaitRequest, error?: StepFailure): Promise<WaitEnd> {
    if (!task.record.waits?.has(slot)) {
      if (task.frame.stop.reason) return "cancelled";
      this.open(task, slot, request, { error });
    }
    return this.end(task, slot);
  }

  /** The end of a wait that is on record. */
  async end(task: Task, slot: WaitSlot): Promise<WaitEnd> {
    const { run } = this;
    const open = { record: task.record, slot, wait: task.record.waits?.get(slot) as WaitRecord };
    const request = run.codec.display<WaitRequest>(open.wait.request);
    const sleeps = request.kind === "timer" && (request.until ?? 0) - open.wait.at <= LONGEST_SLEEP;
    // A cancelled run's `finally` may sleep, but nobody will answer it.
    const stop = sleeps || !run.stop.reason ? task.frame.stop : run.stop;
    if (open.wait.answer === undefined) {
      if (stop.reason) return "cancelled";
      if (request.until !== undefined && request.until <= run.parts.host.now()) this.answer(open, "due");
      else if (request.automatic && run.history.run?.autonomous) {
        const answer: Answer = { decision: "approve", by: "autonomous" };
        this.answer(open, answer);
        run.emit({
          type: "answered",
          wait: { ...request, step: task.path },
          answer: { ...answer, choices: request.default },
        });
      }
    }
    const how =
      open.wait.answer === undefined
        ? await this.#pend(task, open, request, sleeps)
        : run.codec.decode<WaitEnd>(open.wait.answer);
    traceOf(open.wait.answer, task.frame.trace);
    return run.frozen ? never() : how;
  }

  /** Records the end of a wait, and wakes its step if that is in this process. */
  answer({ record, slot, wait }: OpenWaitRecord, answer: Answer | "due"): void {
    const { codec, secrets, history } = this.run;
    let comment: unknown = answer === "due" ? undefined : answer.comment;
    if (wait.secret && comment) {
      const { path, name, action = "" } = record;
      const source = { from: "step", path, name, action, config: null, cwd: ".", idempotent: false } as const;
      comment = secrets.fromStep(`step:${history.count}`, source, { value: comment }).value;
    }
    const stored = answer === "due" ? answer : { ...answer, comment: codec.encode(comment) };
    this.run.record({ type: "answer", path: record.path, slot, answer: stored }, record);
    this.#pending.get(wait)?.end(answer);
    this.#parked.get(wait)?.wake(wait);
  }

  unpark(wait: WaitRecord): void {
    this.#parked.delete(wait);
  }

  /** Stops all timers and questions. The waits stay open. */
  freeze(): void {
    for (const { dispose } of [...this.#pending.values()]) dispose();
  }

  #pend(task: Task, open: OpenWaitRecord, request: WaitRequest, sleeps: boolean): Promise<WaitEnd> {
    const { frame, path } = task;
    const { run } = this;
    const { host } = run.parts;
    const shown: OpenWait = { ...request, step: path };
    const follows =
      run.options.follow &&
      (request.kind === "timer" || (request.poll && !["suspended", "budget"].includes(request.kind)));
    const until = request.until ?? (follows ? host.now() + FOLLOW_EVERY : undefined);
    const cleanUps: (() => void)[] = [];

    const needsNothing = until === undefined && !sleeps && !run.options.ask && open.slot === "flow";
    const parking = needsNothing && this.#pending.size >= MOST_PENDING && frame.fork?.park?.(task, open.wait);
    if (parking) {
      this.#parked.set(open.wait, parking);
      frame.watch?.waitBegan();
      run.emit({ type: "wait", wait: shown });
      run.hooks.idle();
      return never();
    }

    return new Promise((resolve) => {
      const dispose = (): void => {
        this.#pending.delete(open.wait);
        for (const cleanUp of cleanUps.splice(0)) cleanUp();
      };
      const end = (how: WaitEnd): void => {
        dispose();
        if (sleeps) frame.watch?.workEnded();
        else frame.watch?.waitEnded();
        resolve(how);
      };
      const answer = (how: Answer | "due"): void => {
        try {
          if (this.#pending.has(open.wait)) this.answer(open, how);
        } catch (error) {
          run.hooks.halt(error);
        }
      };
      this.#pending.set(open.wait, { end, dispose });
      if (sleeps) frame.watch?.workBegan();
      else frame.watch?.waitBegan();
      cleanUps.push(frame.stop.listen(() => end("cancelled")));
      if (!sleeps && frame.stop !== run.stop)
        cleanUps.push(run.stop.listen(() => this.#pending.has(open.wait) && end("cancelled")));
      if (until !== undefined) cleanUps.push(host.setTimer(until - host.now(), () => answer("due")));
      if (sleeps || follows) cleanUps.push(run.hold());
      run.emit({ type: "wait", wait: shown });
      if (run.options.ask && FOR_PEOPLE.has(request.kind) && isAnswerable(request))
        cleanUps.push(this.#ask(shown, answer));
      run.hooks.idle();
    });
  }

  /** Gives the function that withdraws the question. */
  #ask(wait: OpenWait, answer: (answer: Answer | "due") => void): () => void {
    const { run } = this;
    const release = run.hold();
    const withdrawn = new AbortController();
    const ask = async (): Promise<void> => {
      const given = withdrawn.signal.aborted ? undefined : await run.options.ask?.(wait, withdrawn.signal);
      if (given && !withdrawn.signal.aborted) answer(checkedAnswer(wait, given, run.parts.host));
    };
    this.#asking = this.#asking
      .then(ask)
      .catch((error: unknown) => withdrawn.signal.aborted || run.warn(String(error), wait.step))
      .finally(release);
    return () => {
      withdrawn.abort();
      release();
    };
  }
}
