import { type Argument, constantOf, UNKNOWN } from "./text.js";

export interface Options<Item extends Argument> {
  /** Each option by its letter or long name, with the arguments that it was given. */
  given: Map<string, Argument[]>;
  operands: Item[];
}

interface Syntax {
  /** The letters that take an argument. */
  letters?: string;
  /** The long options that take one, and `2` after a name for two. */
  long?: readonly string[];
  /** Options may follow operands. */
  mixed?: boolean;
  /** No option follows one of these letters. */
  last?: string;
}

/** Reads the options that the author wrote, as getopt does. */
export function readOptions<Item extends Argument>(args: readonly Item[], syntax: Syntax = {}): Options<Item> {
  const { letters = "", long = [], mixed = false, last = "" } = syntax;
  const given = new Map<string, Argument[]>();
  const operands: Item[] = [];
  const rest = [...args];
  const give = (name: string, values: Argument[]): unknown => given.set(name, [...(given.get(name) ?? []), ...values]);
  for (let arg = rest.shift(); arg; arg = rest.shift()) {
    if (constantOf(arg.text) === "--") break;
    // A word that may be empty or absent does not end the options.
    if (arg.many && arg.text.every((form) => form === UNKNOWN || form === "")) continue;
    const form = arg.text.every((each) => /^-[-\w]/.test(each) || each === "") ? arg.text.find(Boolean) : undefined;
    const [, name, attached] = /^--([\w-]+)(?:=(.*))?/s.exec(form ?? "") ?? [];
    if (form === undefined) {
      operands.push(arg);
      if (!mixed) break;
    } else if (name) {
      const count = long.includes(`${name}2`) ? 2 : long.includes(name) ? 1 : 0;
      give(name, attached === undefined ? rest.splice(0, count) : [{ text: [attached] }]);
    } else {
      const flags = [...form.slice(1)];
      const index = flags.findIndex((letter) => letters.includes(letter));
      for (const letter of index < 0 ? flags : flags.slice(0, index)) give(letter, []);
      if (index < 0) continue;
      const text = arg.text.map((each) => [...each].slice(index + 2).join(""));
      give(flags[index] as string, text.some(Boolean) ? [{ text }] : rest.splice(0, 1));
      if (last.includes(flags[index] as string)) break;
    }
  }
  return { given, operands: [...operands, ...rest] };
}

export function argumentsOf({ given }: Options<Argument>, names: Iterable<string>): Argument[] {
  return [...names].flatMap((name) => given.get(name) ?? []);
}
