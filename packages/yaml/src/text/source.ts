import type { Diagnostic, SourceSpan } from "@catalyst/definition";
import type { Place } from "./node.js";

/** A file's text, and the mistakes found in it so far. */
export class Source {
  readonly #found = new Map<string, Diagnostic>();
  #lineStarts: number[] | undefined;

  constructor(
    readonly text: string,
    readonly file: string | undefined,
  ) {}

  /** In the order of the text. */
  get diagnostics(): Diagnostic[] {
    return [...this.#found.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
  }

  /** A node that several aliases share is reported once. */
  report(place: Place, code: string, message: string, guidance: string, { hint = false } = {}): void {
    const file = this.file === undefined ? {} : { file: this.file };
    this.#found.set(`${place.start} ${message}`, {
      ...file,
      ...this.span(place),
      ...(hint ? { severity: "warning", hint } : { severity: "error" }),
      code,
      message,
      guidance,
    });
  }

  span({ start, end }: Place): SourceSpan {
    const line = this.lineAt(start);
    const stop = Math.min(end ?? line.end, line.end);
    return {
      line: line.number,
      column: start - line.start + 1,
      length: Math.max(1, stop - start),
      excerpt: this.text.slice(line.start, line.end),
    };
  }

  lineAt(offset: number): { number: number; start: number; end: number } {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const starts = this.#lineStarts;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { number: low + 1, start: starts[low] as number, end: (starts[low + 1] ?? this.text.length + 1) - 1 };
  }
}
