import { Trie } from "./trie.js";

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

interface Ranked {
  needle: Needle;
  rank: number;
}

/** Where wrapped text goes on to its next line, with any indentation. */
export const LINE_BREAK = /[\r\n][\r\n \t]*/g;

/** What a masker looks for. */
export class Needles {
  readonly #plain = new Trie<Ranked>();
  readonly #wrapping = new Trie<Ranked>();
  size = 0;

  /** `text` is how it appears in what is searched. */
  add(needle: Needle, text = needle.text): void {
    (needle.wraps ? this.#wrapping : this.#plain).add(text, { needle, rank: this.size++ });
  }

  /** Every occurrence, overlapping ones too, by start, then longest first, then as they were added. */
  search(text: string): Hit[] {
    const hits: (Hit & Ranked)[] = [];
    const joined = unwrap(text);
    this.#plain.findIn(text, (ranked, start, end) => hits.push({ ...ranked, start, end }));
    this.#wrapping.findIn(joined.text, (ranked, start, end) =>
      hits.push({ ...ranked, start: joined.origin(start), end: joined.origin(end - 1) + 1 }),
    );
    return hits.sort((a, b) => a.start - b.start || b.end - a.end || a.rank - b.rank);
  }

  /** Where the longest ending of `text` that could grow into a needle begins; the text's length if there is none. */
  unfinishedFrom(text: string): number {
    // Bounded, so that endless blank lines after a likely first letter are not held for ever.
    const offset = Math.max(0, text.length - (this.#wrapping.longest * 4 + 64));
    const joined = unwrap(text.slice(offset));
    const wrapped = this.#wrapping.unfinishedFrom(joined.text);
    const plain = this.#plain.unfinishedFrom(text) ?? text.length;
    return wrapped === undefined ? plain : Math.min(plain, offset + joined.origin(wrapped));
  }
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
