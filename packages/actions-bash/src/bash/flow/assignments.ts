import type { ArrayValue, Assignment } from "unbash";
import { isAssociative, subscriptAt } from "./arithmetic.js";
import { expand, expandToArguments } from "./expand.js";
import { followIndex, keyOf, resolve, write, writeItems } from "./names.js";
import type { Shell } from "./shell.js";
import { type Argument, anyOf, either, mapTraces, mark, type Text } from "./text.js";

export function asAssigned(text: Text): Text {
  return mapTraces(text, ({ source, change, quoted }) =>
    mark(source, change === "placed" ? "assigned" : change === "assigned" ? "copied" : change, { quoted }),
  );
}

/** An assignment whose words have been expanded. `local x=$x` needs that done before the variable is made. */
export interface Expanded {
  node: Assignment;
  subscript?: Text;
  text: Text;
  /** The items of `name=(…)`, and whether each is `[key]=value`. */
  items?: (Argument & { keyed?: boolean })[];
}

export function expandAssignment(shell: Shell, node: Assignment): Expanded {
  const subscript = node.index && expand(shell, node.index);
  if (node.value.type === "Word") return { node, subscript, text: asAssigned(expand(shell, node.value)) };
  const items = expandItems(shell, node.value).map((item) => ({ ...item, text: asAssigned(item.text) }));
  return { node, text: anyOf(items), items };
}

function expandItems(shell: Shell, { elements }: ArrayValue): NonNullable<Expanded["items"]> {
  return elements.flatMap((word) =>
    /^\[.*\]\+?=/s.test(word.text) ? [{ text: expand(shell, word), keyed: true }] : expandToArguments(shell, word),
  );
}

export function assign(shell: Shell, { node: { name, append }, subscript, text, items }: Expanded): void {
  if (subscript) {
    if (isAssociative(shell, name)) addKeys(shell, name, subscript);
    else followIndex(shell, name, subscript, { written: true });
  }
  if (!items) {
    write(shell, { name, key: subscript ? keyOf(shell, name, subscript) : "0" }, text, { append });
    if (subscript && !shell.hasUnseenCode) writeItems(shell, { name, key: undefined }, [], { append: true });
    return;
  }
  const listed = items.filter(({ keyed }) => !keyed);
  writeItems(shell, { name, key: undefined }, listed, { append });
  if (listed.length > 0 && isAssociative(shell, name)) addKeys(shell, name, anyOf(listed));
  for (const form of items.flatMap((item) => (item.keyed ? item.text : []))) {
    const { text: key, end } = subscriptAt(form, 0) ?? { text: form, end: 0 };
    if (isAssociative(shell, name)) addKeys(shell, name, [key]);
    // Here bash expands an index twice.
    else followIndex(shell, name, [`[${key}]`]);
    const target = { name, key: listed.length > 0 ? undefined : keyOf(shell, name, [key]), perhaps: true };
    write(shell, target, [form.slice(end).replace(/^\+?=/, "")]);
  }
}

export function addKeys(shell: Shell, array: string, keys: Text): void {
  for (const { name } of resolve(shell, { name: array, key: undefined })) {
    const variable = shell.get(name);
    shell.set(name, { ...variable, keys: either(variable.keys ?? [], asAssigned(asAssigned(keys))) });
  }
}
