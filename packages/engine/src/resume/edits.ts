import type { Stored } from "../journal/events.js";
import type { StepRecord } from "../journal/step-record.js";
import { hashOf } from "../plan/hash.js";
import { valueAt } from "../plan/kinds.js";
import { likeness } from "../plan/match.js";
import { blocksOf, isGate, isRepeatable, labelOf, type Plan, type PlanStep } from "../plan/plan.js";

/** A change to a playbook that a resume does not take without being told to. */
export interface Objection {
  /** What happened, as a clause. */
  message: string;
  /** The path to offer for `--from`, where running again from there would settle it. */
  from?: string;
  /** It is about a gate or a checkpoint that has yet to pass. */
  guard?: boolean;
  /** Even `--keep` cannot take the edit, since that would run a step twice. */
  firm?: boolean;
}

export interface Edits {
  objections: Objection[];
  /** Started flows whose config has changed. */
  reevaluate: string[];
  /** Unfinished steps that are no longer there. */
  discard: string[];
  /** For each flow to evaluate anew that goes over a list: the list that it began with. */
  lists?: Record<string, Stored>;
  /** New steps that may be an interrupted one under another text, and so share its doubt. */
  twins: { path: string; action: string; site: string; name?: string }[];
}

/** Compares the playbook that the steps under `top` ran by with its present text. */
export function compareEdits(top: StepRecord, before: Plan, after: Plan): Edits {
  const edits: Edits = { objections: [], reevaluate: [], discard: [], twins: [] };
  const added = [...after.sites.values()].filter(({ site }) => !before.sites.has(site));
  const reported = new Set<PlanStep>();
  const object = (old: PlanStep, state: string, more: Omit<Objection, "message">): void => {
    if (reported.has(old)) return;
    reported.add(old);
    const kind = asksPerson(old) ? "checkpoint" : isGate(old) ? "gate" : "step";
    const owner = isGate(old) && old.block.owner ? ` of "${labelOf(old.block.owner)}"` : "";
    const firm = more.from !== undefined && !after.sites.has(old.site) && isMoved(old);
    const what = firm ? "moved" : after.sites.has(old.site) ? "changed" : "removed";
    edits.objections.push({ message: `the ${kind} "${labelOf(old)}"${owner}${state} was ${what}`, firm, ...more });
  };
  /** Whether an effect that is gone is now in another block, where it has no record. */
  const isMoved = (old: PlanStep): boolean =>
    changesWorld(old) &&
    added.some((step) => hashOf([step.source.action, step.config]) === hashOf([old.source.action, old.config]));
  const shareDoubt = (record: StepRecord, old: PlanStep): void => {
    for (const step of added.filter((other) => changesWorld(other) && likeness(other, old) >= 0.5)) {
      const { action, name } = step.source;
      const beside = step.block.owner?.site === old.block.owner?.site && step.block.slot === old.block.slot;
      if (beside)
        edits.twins.push({ path: record.path.slice(0, -record.key.length) + step.key, action, site: step.site, name });
      else if (!after.sites.has(old.site)) {
        edits.objections.push({
          message: `the step "${labelOf(old)}", which was interrupted, was moved`,
          from: record.path,
          firm: true,
        });
      }
    }
  };
  const differs = (old: PlanStep, text = textOf): boolean => {
    const now = after.sites.get(old.site);
    return !now || text(now) !== text(old);
  };

  const visit = (record: StepRecord): void => {
    const old = before.sites.get(record.site ?? "");
    const { path, done, start } = record;
    if (old && done?.status !== "skipped" && differs(old)) {
      // A failure that is still on record was caught, and stays as it is.
      const ended = record.result !== undefined || (done !== undefined && done.status !== "cancelled");
      if (ended) object(old, ", which has finished,", { from: path });
      else if (start && !start.effect) object(old, ", which has started,", { from: path });
      else if (record.inFlight && !after.sites.has(old.site)) object(old, ", which was interrupted,", { from: path });
      if (record.inFlight && changesWorld(old)) shareDoubt(record, old);
      if (!done && !after.sites.has(old.site)) {
        // The steps within it are gone too, and one of them may have been moved.
        for (const child of record.playbook ? [] : (record.children?.values() ?? [])) visit(child);
        return void edits.discard.push(path);
      }
      if (!done && start && !start.effect) {
        edits.reevaluate.push(path);
        const over = old.nested.find(({ block }) => block.traits?.over)?.block.traits?.over;
        if (over) edits.lists = { ...edits.lists, [path]: valueAt(start.config ?? old.config, [over]) };
      }
    }
    if (record.playbook && record !== top) return;
    if (record.finished) {
      for (const inner of ranWithin(record)) {
        const step = before.sites.get(inner);
        if (step && differs(step)) object(step, `, which has finished within "${path}",`, { from: path });
      }
      return;
    }
    // A loop's finished rounds stay finished, whatever becomes of its steps.
    for (const child of record.children?.values() ?? []) if (!(child.done?.round && child.finished)) visit(child);
  };
  for (const child of top.children?.values() ?? []) visit(child);

  for (const old of before.sites.values()) {
    if ((isGate(old) || asksPerson(old)) && differs(old, guardTextOf)) object(old, "", { guard: true });
  }
  return edits;
}

function changesWorld(step: PlanStep): boolean {
  return step.action !== undefined && !step.action.flow && !isRepeatable(step) && !isGate(step);
}

function asksPerson({ action }: PlanStep): boolean {
  return action?.does?.waits === "person";
}

function ranWithin(record: StepRecord): string[] {
  const inside = [...record.subtree((inner) => !inner.playbook)];
  return inside.flatMap(({ site, ranSites = [], done }) => [
    ...ranSites,
    ...(site && done?.status !== "skipped" ? [site] : []),
  ]);
}

/** A step's own text: not its name, and not its nested steps, which are compared by themselves. */
function textOf(step: PlanStep): string {
  const { config: _config, gates: _gates, name: _name, ...keys } = step.source;
  return hashOf([keys, step.config, blocksOf(step).length]);
}

/** A gate is also defeated by a change to what its failure does, or to whether its step runs. */
function guardTextOf(step: PlanStep): string {
  const { errorPolicy, when } = (isGate(step) && step.block.owner?.source) || step.source;
  return hashOf([textOf(step), errorPolicy, when]);
}
