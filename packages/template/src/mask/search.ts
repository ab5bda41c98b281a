/** One secret in one encoding. */
export interface Needle {
  id: string;
  encoding: string;
  text: string;
  /** Line breaks may fall anywhere in it. */
  wraps: boolean;
}

export interface Hit {
  start: number;
  end: number;
  needle: Needle;
}

/** Where wrapped text goes on to its next line, with any indentation. */
export const LINE_BREAK = /[\r\n][\r\n \t]*/g;

/** Every occurrence, overlapping ones too, by start and then longest first. */
export function search(text: string, needles: readonly Needle[]): Hit[] {
  const hits: Hit[] = [];
  const joined = unwrap(text);
  for (const needle of needles) {
    const { length } = needle.text;
    const haystack = needle.wraps ? joined.text : text;
    for (let at = haystack.indexOf(needle.text); at >= 0; at = haystack.indexOf(needle.text, at + 1)) {
      if (needle.wraps) hits.push({ start: joined.origin(at), end: joined.origin(at + length - 1) + 1, needle });
      else hits.push({ start: at, end: at + length, needle });
    }
  }
  return hits.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Where the longest ending of `text` that could grow into a needle begins; the text's length if there is none. */
export function unfinishedFrom(text: string, needles: readonly Needle[]): number {
  let from = text.length;
  for (const needle of needles) {
    // Bounded, so that endless blank lines after a likely first letter are not held for ever.
    const offset = Math.max(0, text.length - (needle.wraps ? needle.text.length * 4 + 64 : needle.text.length));
    const joined = needle.wraps ? unwrap(text.slice(offset)) : undefined;
    const tail = joined?.text ?? text.slice(offset);
    const first = needle.text.charAt(0);
    for (
      let at = tail.indexOf(first, tail.length - needle.text.length + 1);
      at >= 0;
      at = tail.indexOf(first, at + 1)
    ) {
      if (!needle.text.startsWith(tail.slice(at))) continue;
      from = Math.min(from, offset + (joined?.origin(at) ?? at));
      break;
    }
  }
  return from;
}

/** The text without its line breaks, and the way back from a place in it to the same place in the original. */
function unwrap(text: string): { text: string; origin(index: number): number } {
  let lines: { start: number; dropped: number }[] | undefined;
  return {
    text: text.replace(LINE_BREAK, ""),
    origin(index) {
      if (!lines) {
        lines = [{ start: 0, dropped: 0 }];
        let dropped = 0;
        for (const found of text.matchAll(LINE_BREAK)) {
          lines.push({ start: found.index - dropped, dropped: dropped + found[0].length });
          dropped += found[0].length;
        }
      }
      let [low, high] = [0, lines.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if ((lines[middle]?.start ?? 0) <= index) low = middle;
        else high = middle - 1;
      }
      return index + (lines[low]?.dropped ?? 0);
    },
  };
}
