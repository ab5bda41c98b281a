import { isDeepStrictEqual } from "node:util";
import { exactNumber } from "@catalyst/definition/kit";
import { render, type Variables } from "./playbook.js";

/** Undefined is "unknown". */
export type Truth = boolean | undefined;

export const LONGEST_CONDITION = 500;

/** `value` is undefined where it is unknown. `word` is the bare word that it was, if no variable has that name. */
interface Term {
  value: unknown;
  word?: string;
}

const TOKEN =
  /\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|==|!=|[()[\],]|-?\d+(?:\.\d+)?(?![\p{L}_])|\{?[\p{L}\p{N}_][\p{L}\p{N}_-]*\}?|\S)/gu;
const CONSTANTS = new Map<string, unknown>(Object.entries({ true: true, false: false, none: null, null: null }));
const KEYWORDS = new Set(["and", "or", "not", "in"]);

/** Whether the text is a condition that can be worked out, and not prose for the agent to judge. */
export function isCondition(text: string): boolean {
  try {
    new Reader(text, {}).whole();
    return true;
  } catch {
    return false;
  }
}

/** Works a condition out in three-valued logic. Text that is no condition is unknown. */
export function evaluate(text: string, variables: Variables): Truth {
  try {
    return truthOf(new Reader(text, variables).whole());
  } catch {
    return undefined;
  }
}

class Reader {
  readonly #tokens: string[];

  constructor(
    text: string,
    private readonly variables: Variables,
  ) {
    if (text.length > LONGEST_CONDITION) throw new SyntaxError("The condition is too long.");
    this.#tokens = Array.from(text.matchAll(TOKEN), ([, token = ""]) => token);
  }

  whole(): Term {
    const term = this.#or();
    if (this.#tokens.length > 0) throw new SyntaxError(`Unexpected ${this.#tokens[0]}.`);
    return term;
  }

  #or(): Term {
    return this.#chain("or", () => this.#chain("and", () => this.#not()));
  }

  /** One operand that is `decisive` settles the chain, whatever else is unknown. */
  #chain(word: "and" | "or", operand: () => Term): Term {
    const decisive = word === "or";
    const terms = [operand()];
    while (this.#take(word)) terms.push(operand());
    if (terms.length === 1) return terms[0] as Term;
    const truths = terms.map(truthOf);
    return { value: truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive };
  }

  #not(): Term {
    return this.#take("not") ? { value: negate(truthOf(this.#not())) } : this.#comparison();
  }

  #comparison(): Term {
    const left = this.#term();
    const unequal = this.#take("!=");
    if (unequal || this.#take("==")) {
      const right = this.#term();
      const known = left.value !== undefined && right.value !== undefined;
      return { value: known ? isDeepStrictEqual(left.value, right.value) !== unequal : undefined };
    }
    const negated = this.#take("not");
    if (negated) this.#expect("in");
    else if (!this.#take("in")) return left;
    const found = contains(this.#term().value, left.word ?? left.value);
    return { value: negated ? negate(found) : found };
  }

  #term(): Term {
    const token = this.#tokens.shift() ?? "";
    if (token === "(" || token === "[") return this.#group(token === "(" ? ")" : "]");
    if (/^["']./s.test(token)) return { value: render(token.slice(1, -1).replace(/\\(.)/g, "$1"), this.variables) };
    if (/^-?\d+(\.\d+)?$/.test(token)) return { value: exactNumber(token) };
    const name = token.replace(/^\{(.*)\}$/, "$1");
    if (!/^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(name) || KEYWORDS.has(name))
      throw new SyntaxError(`Unexpected ${token}.`);
    if (Object.hasOwn(this.variables, name)) {
      const value = this.variables[name];
      return { value: typeof value === "string" ? render(value, this.variables, [name]) : value };
    }
    return CONSTANTS.has(name.toLowerCase())
      ? { value: CONSTANTS.get(name.toLowerCase()) }
      : { value: undefined, word: name };
  }

  #group(end: string): Term {
    const terms: Term[] = [];
    let isList = end === "]";
    while (!this.#take(end)) {
      terms.push(this.#or());
      if (this.#take(",")) isList = true;
      else if (this.#tokens[0] !== end) throw new SyntaxError(`Expected ${end}.`);
    }
    return !isList && terms[0] ? terms[0] : { value: terms.map(({ value }) => value) };
  }

  #take(token: string): boolean {
    return this.#tokens[0] === token && this.#tokens.shift() !== undefined;
  }

  #expect(token: string): void {
    if (!this.#take(token)) throw new SyntaxError(`Expected ${token}.`);
  }
}

function contains(whole: unknown, part: unknown): Truth {
  if (part === undefined) return undefined;
  if (Array.isArray(whole))
    return whole.some((item) => isDeepStrictEqual(item, part)) || (whole.includes(undefined) ? undefined : false);
  if (typeof whole === "string") return whole.includes(String(part));
  if (whole === null) return false;
  return typeof whole === "object" ? Object.hasOwn(whole, String(part)) : undefined;
}

function truthOf({ value }: Term): Truth {
  if (value === undefined) return undefined;
  // `--vars flag=False` is not JSON, and arrives as text.
  if (typeof value === "string") return !/^(false)?$/i.test(value);
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function negate(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}
