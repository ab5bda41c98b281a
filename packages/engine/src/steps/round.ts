import { describeItem } from "../plan/label.js";
import type { Round, Task } from "../run/frame.js";
import { Scope } from "../values/scope.js";
import { evaluateLabel } from "./place.js";

/** Names a round of a loop, and tells listeners of it. `items` is the list that the loop goes over, if it has one. */
export function beginRound(
  { step, record, path, frame, scope }: Task,
  key: string,
  items: unknown[] | undefined,
  variables: Record<string, unknown> | undefined,
): Round {
  const { run } = frame;
  const index = Number(key);
  let own = record.children?.get(key);
  if (step.source.label !== undefined && own?.label === undefined) {
    const label = evaluateLabel(step, frame, new Scope(scope, variables));
    own = record.child(key);
    run.record({ type: "block", path: own.path, label }, own);
  }
  const label = (): string => {
    if (own?.label !== undefined) return own.label;
    return items
      ? describeItem(run.codec.mask(items[index], run.codec.traceAt(items, index)))
      : `round ${index + 1 || key}`;
  };
  if (run.watched) run.emit({ type: "round", step: path, index, count: items?.length, label: label() });
  return { outer: frame.round, label };
}
