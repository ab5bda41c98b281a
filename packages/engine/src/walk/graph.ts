import type { BlockOptions, Outcome, StepFailure } from "@catalyst/definition";
import { combine, type StepOutcome } from "../outcomes/outcome.js";
import { dependentsOf, type Order, orderOf, runsBesideOthers } from "../plan/order.js";
import { type Block, labelOf, type PlanStep } from "../plan/plan.js";
import type { Frame } from "../run/frame.js";
import { branchesOf } from "../steps/branches.js";
import { Scope, untraced, type Variables } from "../values/scope.js";
import { runStep } from "./step.js";

/** Runs a block whose steps start as soon as their own dependencies end. */
export async function runGraph(block: Block, outer: Frame, scope: Scope, options: BlockOptions): Promise<Outcome> {
  const order = orderOf(block, options.parallel === true);
  const dependents = dependentsOf(order.needs);
  const missing = order.needs.map(({ length }) => length);
  const outcomes: (StepOutcome | undefined)[] = block.steps.map(() => undefined);
  const writes = new BranchWrites(order);
  const branches = branchesOf(outer, options.failFast);

  const start = (index: number): void => {
    // Such a step would see whichever value was written last.
    if (writes.conflictBefore(index)) return;
    const own = new Scope(writes.seenBy(index, scope));
    const wanted = options.keepValue === true && index === block.length - 1;
    const fork = { cwd: outer.cwd, outer: outer.fork, hasCompany: () => runsBesideOthers(order, index) };
    branches.add(runStep(block.steps[index] as PlanStep, { ...branches.frame, fork }, own, wanted), (outcome) => {
      outcomes[index] = outcome;
      writes.add(index, own.writes);
      if (outcome.status !== "completed") return;
      for (const next of dependents[index] as number[]) {
        missing[next] = (missing[next] as number) - 1;
        if (missing[next] === 0) start(next);
      }
    });
  };
  for (const [index, { length }] of order.needs.entries()) if (length === 0) start(index);
  await branches.ended();

  writes.mergeInto(scope);
  const executed = outcomes.filter((outcome) => outcome?.status === "completed" && !outcome.skipped).length;
  const outcome = combine(outcomes);
  if (outcome.status === "failed") return { ...outcome, executed };
  if (outcome.status !== "completed") return outcome;
  const conflict = writes.firstConflict();
  if (conflict) return { status: "failed", error: conflictError(conflict, block, outer), executed };
  const last = outcomes.at(-1);
  return {
    status: "completed",
    executed,
    value: options.keepValue && last && "value" in last ? last.value : undefined,
  };
}

interface Conflict {
  name: string;
  first: number;
  second: number;
}

/** What each step of a graph wrote. A step sees only the writes of the steps that it follows. */
class BranchWrites {
  /** For each name, the steps that set it, in the order that they ended. */
  readonly #writers = new Map<string, [step: number, value: unknown][]>();
  readonly #byStep = new Map<number, ReadonlyMap<string, unknown>>();
  readonly #conflicts: Conflict[] = [];

  constructor(private readonly order: Order) {}

  add(step: number, writes: ReadonlyMap<string, unknown> | undefined): void {
    if (writes) this.#byStep.set(step, writes);
    for (const [name, value] of writes ?? []) {
      const writers = this.#writers.get(name) ?? [];
      // Until there is a conflict each writer follows the one before, so a step that follows the last follows all.
      const last = writers.at(-1);
      const isInLine = this.#conflicts.length === 0 && (!last || this.order.follows(step, last[0]));
      for (const [other] of isInLine ? [] : writers) {
        if (this.order.follows(step, other)) continue;
        this.#conflicts.push({ name, first: Math.min(step, other), second: Math.max(step, other) });
      }
      writers.push([step, value]);
      this.#writers.set(name, writers);
    }
  }

  conflictBefore(step: number): boolean {
    return this.#conflicts.some(
      ({ first, second }) => this.order.follows(step, first) && this.order.follows(step, second),
    );
  }

  firstConflict(): Conflict | undefined {
    return this.#conflicts.sort((a, b) => a.second - b.second || a.first - b.first || (a.name < b.name ? -1 : 1))[0];
  }

  seenBy(step: number, outer: Variables): Variables {
    // Writers that a step follows have no conflict, so the one that ended last is also the last in order.
    const writer = (name: string): [number, unknown] | undefined =>
      this.#writers.get(name)?.findLast(([other]) => this.order.follows(step, other));
    const held = (name: string): unknown => (writer(name) ?? [step, outer.held(name)])[1];
    return {
      has: (name) => writer(name) !== undefined || outer.has(name),
      get: (name) => untraced(held(name)),
      held,
      names: () => [...outer.names(), ...[...this.#writers.keys()].filter(writer)],
    };
  }

  mergeInto(scope: Scope): void {
    for (const step of this.order.sorted) scope.merge(this.#byStep.get(step));
  }
}

function conflictError({ name, first, second }: Conflict, { steps }: Block, { record }: Frame): StepFailure {
  const [one, other] = [steps[first], steps[second]] as [PlanStep, PlanStep];
  return {
    code: "ConflictingWrites",
    message: `The steps "${labelOf(one)}" and "${labelOf(other)}" both set "${name}", and neither waits for the other.`,
    guidance: "Give them different names to set, or order them with dependsOn. Then resume with --from.",
    step: record.child(other.key).path,
  };
}
