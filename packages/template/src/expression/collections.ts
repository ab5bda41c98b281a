import type { AnyNode, ObjectExpression } from "acorn";
import { itemsOf } from "./builtin.js";
import { type Frame, globalName, type Locals, type Program, type Run, staticKey } from "./program.js";

/** The items of a list or the arguments of a call. `special` may take over an item, by its place. */
export function compileItems(
  nodes: readonly (AnyNode | null)[],
  locals: Locals,
  program: Program,
  special?: (node: AnyNode, index: number) => Run | undefined,
): (frame: Frame) => unknown[] {
  let afterSpread = false;
  const items = nodes.map((node, index): { run: Run; spread?: boolean } => {
    if (node === null) return { run: () => undefined };
    if (node.type !== "SpreadElement") {
      return { run: (afterSpread ? undefined : special?.(node, index)) ?? program.compile(node, locals) };
    }
    afterSpread = true;
    return { run: compileSet(node.argument, locals, program) ?? program.compile(node.argument, locals), spread: true };
  });
  return (frame) => {
    let values: unknown[] = [];
    for (const { run, spread } of items) {
      if (!spread) values.push(run(frame));
      else {
        values = values.concat(itemsOf(run(frame), frame.budget));
        frame.budget.allowItems(values.length);
        frame.budget.spend(values.length);
      }
    }
    return values;
  };
}

/** `new Set(list)` where it is at once made a list again, which is how JavaScript drops repeats. */
export function compileSet(node: AnyNode, locals: Locals, program: Program): Run | undefined {
  if (node.type !== "NewExpression" || globalName(node.callee, locals) !== "Set") return undefined;
  const args = compileItems(node.arguments, locals, program);
  return (frame) => {
    const items = itemsOf(args(frame)[0] ?? [], frame.budget);
    frame.budget.step(items.length);
    return [...new Set(frame.budget.read(items))];
  };
}

export function compileMap(node: ObjectExpression, locals: Locals, program: Program): Run {
  const members = node.properties.map((property): ((frame: Frame) => [string, unknown][]) => {
    if (property.type === "SpreadElement") {
      const source = program.compile(property.argument, locals);
      return (frame) => {
        const value = source(frame) ?? {};
        const entries = Object.entries(typeof value === "string" ? itemsOf(value, frame.budget) : value);
        frame.budget.step(entries.length);
        return entries;
      };
    }
    const fixed = staticKey(property.key, property.computed);
    const key = fixed === undefined ? program.compile(property.key, locals) : () => fixed;
    const value = program.compile(property.value, locals);
    return (frame) => [[String(frame.budget.convert(key(frame))), value(frame)]];
  });
  // `fromEntries` makes even `__proto__` an ordinary key.
  return (frame) => frame.budget.made(Object.fromEntries(members.flatMap((member) => member(frame))));
}
