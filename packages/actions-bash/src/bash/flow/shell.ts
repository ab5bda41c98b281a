import { type CommandNode, type CompoundList, type ParsedScript, parse } from "unbash";
import { mark, type Text, type Trace, tracesIn } from "./text.js";
import { elementOf, merge, type State, UNREACHED, UNSET, type Variable, withElement } from "./variables.js";

/** Where a value enters a script. */
export interface Source {
  /** The variable that holds it when the script starts. */
  variable: string;
  /** Sources with one label have one value. */
  label: string;
  /** Absent while the playbook is only being checked. A list is one word for each item. */
  value?: string | string[];
  /** It comes from `env`, where an author's own text looks the same as a value. */
  fromEnv?: boolean;
}

/** A use whose safety no look at the value can settle. */
export interface Hint {
  kind: "code" | "command" | "unfollowed";
  /** What takes the value, such as `eval`. */
  taker: string;
}

/** The states in which a command has succeeded, and has failed. */
export interface Outcome {
  yes: State;
  no: State;
}

export interface Call {
  name: string;
  /** The variables that its locals hide. */
  hidden: Map<string, Variable>;
  returned: Outcome;
  /** `set` or `shift` has been used on its parameters. */
  hasMovedParameters?: boolean;
}

export interface Loop {
  broken: State;
  continued: State;
}

export class TooComplex extends Error {}

const MOST_COMMANDS = 10_000;
const DEEPEST = 40;

/** The shell as the analysis imagines it, and what has been found so far. */
export class Shell {
  state: State = new Map();
  /** Where an error in an expansion may have cut the current command short. */
  aborted: State = UNREACHED;
  /** What has been written to each file and pipe. */
  readonly files = new Map<string, Text>();
  readonly functions = new Map<string, Set<CommandNode | CompoundList>>();
  readonly aliases = new Set<string>();
  /** What may run between any two commands, such as a trap. */
  readonly handlers = new Map<string, () => void>();
  /** What is left to follow when the script has ended. */
  readonly endings = new Map<string, () => void>();
  /** The command that is being followed. */
  command: object = {};
  calls: Call[] = [];
  loops: Loop[] = [];
  /** The texts being followed that bash reads only as it runs, such as `eval`'s. */
  readonly evaluating = new Set<string>();
  /** The variables that have been followed because a value names them. */
  readonly mentioned = new Set<string>();
  /** It has sourced a file that the analysis cannot see. */
  hasUnseenCode = false;

  readonly hints = new Map<number, Hint>();
  /** Why each source's value cannot be let in. */
  readonly refusals = new Map<number, string>();
  /** The same, for what runs only in a bash older than 5.2. */
  readonly oldBashRefusals = new Map<number, string>();

  /** Every word of the script that could be a variable's name. */
  readonly words: ReadonlySet<string>;
  readonly sources: readonly Source[];
  readonly #trees = new Map<string, ParsedScript>();
  readonly #ids = new Map<object, number>();
  #commands = 0;

  constructor(script: string, sources: readonly Source[]) {
    this.sources = sources;
    this.words = new Set(script.match(/[A-Za-z_]\w*/g));
    const start = sources.map(
      ({ variable }, index) => [variable, withElement(UNSET, "0", [mark(index, "copied")])] as const,
    );
    this.state = new Map(start);
  }

  get(name: string): Variable {
    return this.state.get(name) ?? UNSET;
  }

  set(name: string, variable: Variable): void {
    if (this.state !== UNREACHED) this.state = new Map(this.state).set(name, variable);
  }

  scalar(name: string): Text {
    return elementOf(this.get(name), "0");
  }

  setScalar(name: string, text: Text): void {
    this.set(name, withElement(this.get(name), "0", text));
  }

  sourceOf({ source }: Trace): Source {
    return this.sources[source] as Source;
  }

  parse(code: string): ParsedScript {
    const tree = this.#trees.get(code) ?? parse(code);
    this.#trees.set(code, tree);
    return tree;
  }

  /** A number that is the same each time that the analysis passes `node`. */
  idOf(node: object): number {
    if (!this.#ids.has(node)) this.#ids.set(node, this.#ids.size);
    return this.#ids.get(node) as number;
  }

  countCommand(): void {
    if (++this.#commands > MOST_COMMANDS || this.calls.length + this.evaluating.size > DEEPEST) throw new TooComplex();
  }

  /** The outcome of a command that says nothing about any value. */
  get eitherWay(): Outcome {
    return { yes: this.state, no: this.state };
  }

  /** Follows `action` in a subshell, whose variables are lost. */
  apart(action: () => void): void {
    const { state, aborted, calls, loops } = this;
    this.calls = calls.map((call) => ({ ...call, hidden: new Map() }));
    this.loops = loops.map((loop) => ({ ...loop }));
    action();
    Object.assign(this, { state, aborted, calls, loops });
  }

  /** Follows `action`, which may or may not happen. */
  perhaps(action: () => void): void {
    const before = this.state;
    action();
    this.state = merge(before, this.state);
  }

  /** Follows text that bash reads as it runs, unless that text has led back to itself. */
  within(key: string, action: () => void): void {
    if (this.evaluating.has(key)) return;
    this.evaluating.add(key);
    action();
    this.evaluating.delete(key);
  }

  hint(text: Text, hint: Hint, applies: (trace: Trace) => boolean = () => true): void {
    if (this.state === UNREACHED) return;
    for (const { source } of tracesIn(text).filter(applies)) if (!this.hints.has(source)) this.hints.set(source, hint);
  }
}
