import { hashOf } from "../plan/hash.js";
import { valueAt, withValueAt } from "../plan/kinds.js";
import { identityOf, type Task } from "../run/frame.js";

/**
 * The config of a flow whose list was edited after its rounds began. A round is known by its place, so each item that
 * has begun keeps its place, and the others take the free ones in their new order.
 */
export function withRoundsInPlace(task: Task, config: unknown): unknown {
  const { step, record, frame } = task;
  const { run } = frame;
  const over = step.nested.find(({ block }) => block.traits?.over)?.block.traits?.over;
  const items = over === undefined ? undefined : valueAt(config, [over]);
  const earlier = run.codec.decode(record.earlierList);
  if (over === undefined || !Array.isArray(items) || !Array.isArray(earlier)) return config;

  const unplaced = new Map<string, number[]>();
  for (const [at, item] of items.entries()) unplaced.set(hashOf(item), [...(unplaced.get(hashOf(item)) ?? []), at]);
  const placed = new Set<number | undefined>();
  const arranged = new Map<number, unknown>();
  const dropped: number[] = [];
  for (const [at, item] of earlier.entries()) {
    const round = record.children?.get(String(at));
    if (!round?.children && !round?.done) continue;
    const match = unplaced.get(hashOf(item))?.shift();
    placed.add(match);
    // An unfinished round whose item is gone ends with it, unless one of its steps has yet to be settled.
    if (match !== undefined || round.finished || [...round.subtree()].some(({ inFlight }) => inFlight))
      arranged.set(at, item);
    else dropped.push(at);
  }

  const waiting = items.filter((_, at) => !placed.has(at));
  const last = [...arranged.keys()].at(-1) ?? -1;
  const pathOf = (at: number): string => record.child(String(at)).path;
  if (dropped.length > 0) run.record({ type: "reopen", open: [], again: [], discard: dropped.map(pathOf) });
  const list: unknown[] = [];
  for (let at = 0, next = 0; at <= last || next < waiting.length; at++) {
    if (arranged.has(at)) list.push(arranged.get(at));
    else if (next < waiting.length) list.push(waiting[next++]);
    else {
      // No item is left for a place between those that have begun.
      list.push(earlier[at]);
      run.record({ type: "done", path: pathOf(at), status: "skipped", round: "item" });
    }
  }
  task.config = withValueAt(config, [over], list);
  run.record({ type: "start", ...identityOf(task), config: run.codec.encode(task.config, frame.trace) }, record);
  return task.config;
}
