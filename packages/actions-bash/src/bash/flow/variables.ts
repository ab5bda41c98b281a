import { ANYTHING, type Argument, either, marksIn, type Text } from "./text.js";

/** As in bash, a scalar is an array's element 0. */
export interface Variable {
  /** The elements whose subscripts are known. */
  cells: ReadonlyMap<string, Text>;
  /** What any other element may hold. */
  rest?: Text;
  /** An associative array's keys. */
  keys?: Text;
  /** So many elements, from 0 on, certainly exist. */
  length: number;
  /** The letters of `declare`'s options. */
  attributes: string;
  /** The depth of the call that it is local to, or 0. */
  scope: number;
}

/** The variables at one point of a script. `@` holds the parameters, and `&0` the file that descriptor 0 is open on. */
export type State = ReadonlyMap<string, Variable>;

/** The state after `exit`, `return` or `break`, which nothing reaches. */
export const UNREACHED: State = new Map();
export const UNSET: Variable = { cells: new Map(), length: 0, attributes: "", scope: 0 };

/** An element, or any of them if `key` is not known. */
export function elementOf(variable: Variable, key: string | undefined): Text {
  if (key !== undefined) return variable.cells.get(key) ?? variable.rest ?? ANYTHING;
  const all = either(...variable.cells.values(), variable.rest ?? []);
  return all.length > 0 ? all : ANYTHING;
}

export function withElement(variable: Variable, key: string | undefined, text: Text): Variable {
  if (key === undefined) {
    const cells = new Map([...variable.cells].map(([known, old]) => [known, either(old, text)]));
    return { ...variable, cells, rest: either(variable.rest ?? [], text) };
  }
  const length = key === String(variable.length) ? variable.length + 1 : variable.length;
  return { ...variable, cells: new Map(variable.cells).set(key, text), length };
}

export function withItems(variable: Variable, items: readonly Argument[]): Variable {
  let list = variable;
  for (const { text, many } of items) {
    const { cells, length, rest } = list;
    if (!many && !rest && cells.size === length) list = withElement(list, String(length), text);
    else {
      const widened = [...cells].map(([key, old]) => [key, Number(key) < length ? old : either(old, text)] as const);
      list = { ...list, cells: new Map(widened), rest: either(rest ?? [], text) };
    }
  }
  return list;
}

export function emptied({ attributes, scope }: Variable): Variable {
  return { ...UNSET, attributes, scope };
}

/** The words that `"${name[@]}"` gives. */
export function itemsOf({ cells, rest = [], length, attributes }: Variable): Argument[] {
  const certain = attributes.includes("A") ? 0 : length;
  const items = Array.from({ length: certain }, (_, index): Argument => ({ text: cells.get(`${index}`) ?? ANYTHING }));
  const others = either(...[...cells].flatMap(([key, text]) => (+key < certain ? [] : [text])), rest);
  return others.length > 0 ? [...items, { text: others, many: true }] : items;
}

export function mergeVariables(a: Variable, b: Variable): Variable {
  if (a === b) return a;
  const keys = new Set([...a.cells.keys(), ...b.cells.keys()]);
  const letters = [...new Set(a.attributes + b.attributes)].join("");
  const merged = {
    cells: new Map([...keys].map((key) => [key, either(elementOf(a, key), elementOf(b, key))])),
    rest: a.rest || b.rest ? either(a.rest ?? [], b.rest ?? []) : undefined,
    keys: a.keys || b.keys ? either(a.keys ?? [], b.keys ?? []) : undefined,
    length: Math.min(a.length, b.length),
    // A subscript is text only if the array is certainly associative.
    attributes: a.attributes.includes("A") && b.attributes.includes("A") ? letters : letters.replace("A", "a"),
    scope: Math.min(a.scope, b.scope),
  };
  const isSame =
    (["rest", "keys", "length", "attributes", "scope"] as const).every((field) => merged[field] === a[field]) &&
    [...merged.cells].every(([key, text]) => text === a.cells.get(key));
  return isSame ? a : merged;
}

/** The state where several paths meet. */
export function merge(...states: State[]): State {
  return states.reduce((a, b) => {
    if (a === b || b === UNREACHED) return a;
    if (a === UNREACHED) return b;
    const merged = new Map(a);
    for (const [name, variable] of b)
      if (variable !== a.get(name)) merged.set(name, mergeVariables(a.get(name) ?? UNSET, variable));
    for (const [name, variable] of a) if (!b.has(name)) merged.set(name, mergeVariables(variable, UNSET));
    return merged;
  }, UNREACHED);
}

export function mapTexts(variable: Variable, change: (text: Text) => Text): Variable {
  const cells = new Map([...variable.cells].map(([key, text]) => [key, change(text)]));
  return { ...variable, cells, rest: variable.rest && change(variable.rest) };
}

/** Which values are where, and whether the rest is settled. A loop has been followed far enough when another round leaves this the same. */
export function fingerprint(state: State): string {
  const marks = (text: Text = []): string => marksIn(text).sort().join("");
  return [...state]
    .map(([name, { cells, rest, keys, attributes, length }]) => {
      const held = [...cells].map(([key, text]) => key + marks(text) + Math.min(text.length, 3)).join("");
      return [name, attributes, length, held, marks(rest), marks(keys)].join();
    })
    .join();
}
