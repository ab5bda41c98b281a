/**
 * What the analysis knows of a piece of text: the forms that it may have. A form is the author's text, with a
 * private-use character in the place of each value, and `UNKNOWN` for whatever else only the run will show.
 */
export type Text = readonly string[];

/** A word after expansion. */
export interface Argument {
  text: Text;
  /** It may be any number of words. */
  many?: boolean;
}

/**
 * What has happened to a value on its way, from least to most.
 * - `placed`: nothing, this is its placeholder.
 * - `assigned`: its placeholder was assigned to a variable.
 * - `copied`: it was passed on whole.
 * - `cut`: it may have been split between words.
 * - `rewritten`: any of its characters may be gone, or in another case.
 * - `decoded`: its backslash escapes have become characters.
 * - `filtered`: a program has made other text from it.
 * - `argument`: it was an argument of the program that printed this.
 * - `plain`: the script has made sure that it holds nothing that is special to a shell.
 */
const CHANGES = [
  "placed",
  "assigned",
  "copied",
  "cut",
  "rewritten",
  "decoded",
  "filtered",
  "argument",
  "plain",
] as const;
export type Change = (typeof CHANGES)[number];

/** A value within a form. */
export interface Trace {
  /** Its index among the script's sources. */
  source: number;
  change: Change;
  /** After that it was quoted for a shell, as by `printf %q`. */
  quoted?: boolean;
}

export const UNKNOWN = "\u{f0000}";
/** A `[` that stands in the script itself, as against one that came out of an expansion. */
export const WRITTEN_BRACKET = "\u{f0001}";
export const ANYTHING: Text = [UNKNOWN];
export const TRACES = /[\u{f0002}-\u{10ffff}]/gu;
export const RESERVED = /[\u{f0000}-\u{10ffff}]/gu;

const FIRST_TRACE = 0xf0002;
const MOST_FORMS = 16;
const LONGEST_FORM = 20_000;

export function mark(source: number, change: Change, { quoted = false }: Pick<Trace, "quoted"> = {}): string {
  return String.fromCodePoint(FIRST_TRACE + 2 * (source * CHANGES.length + CHANGES.indexOf(change)) + Number(quoted));
}

export function traceOf(character: string): Trace {
  const code = (character.codePointAt(0) as number) - FIRST_TRACE;
  const number = Math.floor(code / 2);
  const change = CHANGES[number % CHANGES.length] as Change;
  return { source: Math.floor(number / CHANGES.length), change, quoted: code % 2 === 1 };
}

export function marksIn(text: Text): string[] {
  return [...new Set(text.flatMap((form) => form.match(TRACES) ?? []))];
}

export function tracesIn(text: Text): Trace[] {
  return marksIn(text).map(traceOf);
}

export function hasValue(text: Text): boolean {
  return text.some((form) => form.search(TRACES) >= 0);
}

export function isWhole({ change }: Trace): boolean {
  return CHANGES.indexOf(change) <= CHANGES.indexOf("copied");
}

/** The text itself, if the script alone settles it. */
export function constantOf(text: Text | undefined): string | undefined {
  return text?.length === 1 && text[0]?.search(RESERVED) === -1 ? text[0] : undefined;
}

export function mapTraces(text: Text, replace: (trace: Trace) => string): Text {
  return hasValue(text) ? either(text.map((form) => form.replace(TRACES, (found) => replace(traceOf(found))))) : text;
}

/** The same text, after its values have been through `change`. */
export function after(change: Change, text: Text): Text {
  const rank = CHANGES.indexOf(change);
  return mapTraces(text, (trace) => {
    const prevails = rank > CHANGES.indexOf(trace.change) || (trace.change === "plain" && change === "filtered");
    const quoted = trace.quoted && rank <= CHANGES.indexOf("cut");
    return mark(trace.source, prevails ? change : trace.change, { quoted });
  });
}

export function quote(text: Text): Text {
  return mapTraces(after("cut", text), ({ source, change }) => mark(source, change, { quoted: true }));
}

export function withoutQuoted(text: Text): Text {
  return mapTraces(text, ({ source, change, quoted }) => (quoted ? "" : mark(source, change)));
}

/** Some part of `text`. Where the author's words stood among its values is no longer known. */
export function partOf(text: Text, change: Change = "cut"): Text {
  const unquoted = mapTraces(text, (trace) => mark(trace.source, trace.change));
  return either(after(change, unquoted).map((form) => (hasValue([form]) ? summary([form]) : form + UNKNOWN)));
}

/** Text that is made from nothing but the values in `text`. */
export function valuesOf(text: Text, change: Change): Text {
  return [UNKNOWN + marksIn(after(change, text)).join("")];
}

function summary(text: Text): string {
  const inBrackets = text.some((form) => /[[\u{f0001}][^[\]]*[\u{f0002}-\u{10ffff}]/u.test(form));
  return (
    UNKNOWN +
    (inBrackets ? "[" : "") +
    marksIn(after("cut", [text.join("")]))
      .sort()
      .join("")
  );
}

export function either(...texts: Text[]): Text {
  const [first = []] = texts;
  const distinct = new Set<string>();
  for (const text of texts) for (const form of text) distinct.add(form);
  // Giving back the same list lets a merge see at a glance that nothing has changed.
  if (distinct.size === first.length && first.length <= MOST_FORMS && new Set(first).size === first.length)
    return first;
  const forms = [...distinct];
  if (forms.length <= MOST_FORMS) return forms;
  return [...forms.slice(0, MOST_FORMS - 1), summary(forms.slice(MOST_FORMS - 1))];
}

export function concat(...texts: Text[]): Text {
  let result: Text = [""];
  for (const text of texts) {
    const starts = result.length * text.length > 2 * MOST_FORMS ? [summary(result)] : result;
    const longest = LONGEST_FORM / (starts.length * text.length) ** 2;
    result = either(
      starts.flatMap((a) => text.map((b) => (a && a.length + b.length > longest + 200 ? summary([a + b]) : a + b))),
    );
  }
  return result;
}

export function joined(args: readonly Argument[], separator = " "): Text {
  return concat(...args.flatMap(({ text }, index) => (index === 0 ? [text] : [[separator], text])));
}

export function anyOf(args: readonly Argument[]): Text {
  return args.length === 0 ? ANYTHING : either(...args.map(({ text }) => text));
}
