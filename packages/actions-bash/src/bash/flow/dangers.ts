import type { Shell } from "./shell.js";
import { isWhole, type Text, TRACES, type Trace, traceOf, tracesIn, UNKNOWN, WRITTEN_BRACKET } from "./text.js";
import { UNREACHED } from "./variables.js";

/** A way in which bash looks into text a second time. */
interface Danger {
  /** Completes "The value …". */
  reason: string;
  /** Where the value would begin to count, or -1. `exact` is false if parts of the text may be missing. */
  start(text: string, exact: boolean): number;
  /** Set where it is enough that `start` finds something. Otherwise a substitution must follow. */
  always?: boolean;
  /** Set where an author may well mean the text of an `env` entry to be expanded. */
  mayBeMeant?: boolean;
}

/** A builtin's first operand, which it takes for an option if it looks like one. */
const option = (pattern: string): Danger => ({
  reason: "would be taken as an option that names a variable or a command",
  start: (text, exact) => text.search(new RegExp(`${exact ? "(?:^|\\0)" : "(?<!\\w)"}-${pattern}`)),
  always: true,
});

const DANGERS = {
  arithmetic: {
    reason: "reaches arithmetic, where bash would run the command in its subscript",
    start: (text) => text.indexOf("["),
  },
  assignment: {
    reason: "reaches arithmetic, where it would assign to a variable",
    start: (text, exact) => (exact ? text.search(/[A-Za-z_]\s*(?:[-+*/%&|^]|<<|>>)?=(?!=)/) : -1),
    always: true,
  },
  name: {
    reason: "reaches a variable's name, where bash would run the command in its subscript",
    start: (text, exact) => (exact ? text.search(/(?:^|\0)\w+\[/) : text.indexOf("[")),
  },
  subscript: { reason: "reaches a subscript that bash expands again, and holds a command", start: () => 0 },
  array: {
    reason: "is declared as an array, where bash would run the command in its brackets",
    start: (text, exact) => (exact ? text.search(/(?:^|\0|=)\(/) : text.indexOf("(")),
  },
  test: {
    reason: "would give `test` the operator -v, and a subscript that holds a command",
    start: (text) => text.search(/-v\W[^[]{0,1000}\[/i),
  },
  expansion: { reason: "reaches text that bash expands again, and holds a command", start: () => 0, mayBeMeant: true },
  printfOption: option("v"),
  waitOption: option("[nf]*p"),
  compgenOption: option("[a-z]*[WCF]"),
  jobsOption: option("[a-z]*x"),
} satisfies Record<string, Danger>;

export type DangerName = keyof typeof DANGERS;

/** Refuses the values in `text` if, as they are in this run, they would run there. */
export function expose(shell: Shell, text: Text, name: DangerName, refusals = shell.refusals): void {
  if (shell.state === UNREACHED) return;
  const danger: Danger = DANGERS[name];
  const isMeant = (trace: Trace): boolean => danger.mayBeMeant === true && shell.sourceOf(trace).fromEnv === true;
  shell.hint(text, { kind: "code", taker: "a second expansion by bash" }, isMeant);
  if (refusals === shell.refusals) {
    const taker = name === "arithmetic" || name === "assignment" ? "arithmetic" : "a place where bash looks into text";
    const isOpaque = ({ change }: Trace): boolean =>
      change === "filtered" || (change === "argument" && name === "arithmetic");
    shell.hint(text, { kind: "unfollowed", taker }, isOpaque);
  }
  for (const form of text) {
    const traces = tracesIn([form]).filter((trace) => !isMeant(trace) && contentOf(shell, trace) !== "");
    if (traces.length === 0) continue;
    const exact = traces.every(isWhole);
    const filled = fill(form, (trace) => (isMeant(trace) ? "" : contentOf(shell, trace)));
    const start = danger.start(filled, exact);
    if (start < 0 || !(danger.always || substitutes(filled.slice(start), exact))) continue;
    const suspect = traces.find((trace) => /[$`(=]/.test(contentOf(shell, trace))) ?? (traces[0] as Trace);
    if (!refusals.has(suspect.source)) refusals.set(suspect.source, danger.reason);
  }
}

/** Refuses what the script stores for arithmetic, unless it is an integer or empty. */
export function demandInteger(shell: Shell, text: Text): void {
  for (const trace of tracesIn(text)) {
    const { value = [] } = shell.sourceOf(trace);
    if (trace.change !== "assigned" || [value].flat().every((item) => /^\s*(?:[-+]?\d+\s*)?$/.test(item))) continue;
    shell.refusals.set(trace.source, "goes into a variable that bash does arithmetic on, so it must be an integer");
  }
}

/** Whether the value, as it arrives, may have `name` as one of its words. */
export function mentions(shell: Shell, trace: Trace, name: string): boolean {
  const content = contentOf(shell, trace).replaceAll("\\", "");
  if (trace.change === "decoded" && content.includes(ANY_ESCAPE)) return true;
  if (trace.change === "rewritten") return content.replace(/\W/g, "").toLowerCase().includes(name.toLowerCase());
  return content.includes(name) && new RegExp(`(?<!\\w)${name}(?!\\w)`).test(content);
}

/** What a numeric escape is taken to give. */
const ANY_ESCAPE = "[$(";

/** The most that can be left of a value. A list's items are set apart by NULs, which no value holds. */
export function contentOf(shell: Shell, trace: Trace): string {
  const { value = "" } = shell.sourceOf(trace);
  const text = typeof value === "string" ? value : value.join("\0");
  if (trace.change === "filtered" || trace.change === "argument") return "";
  if (trace.change === "plain") return text.replace(/\W/g, " ");
  return trace.change === "decoded" ? text.replace(/\\[0-7xuU]/g, ANY_ESCAPE) : text;
}

/** The form with its values, and without the substitutions that the author wrote. */
function fill(form: string, content: (trace: Trace) => string): string {
  return form
    .replaceAll(UNKNOWN, "")
    .replaceAll(WRITTEN_BRACKET, "[")
    .replace(/`|\$[({[\w]|[<>]\(/g, " ")
    .replace(TRACES, (found) => content(traceOf(found)));
}

function substitutes(text: string, exact: boolean): boolean {
  if (/`|\$(?:\\\n)*[({[]|[<>](?:\\\n)*\(/.test(text)) return true;
  const sign = text.search(/[$<>]/);
  return !exact && sign >= 0 && text.includes("(", sign);
}
