import type { Masker, SecretMatch } from "@catalyst/definition";
import { byteText, concatenate, utf8 } from "./bytes.js";
import { allowsLineBreaks, ENCODINGS } from "./encodings.js";
import { formOf, inForm } from "./form.js";
import { type Needle, Needles } from "./search.js";

const MASK = "***";
const NOTHING: Uint8Array = new Uint8Array(0);

export function createMasker(): Masker {
  const secrets = new Map<string, string>();
  const known: Needle[] = [];
  const [inText, inBytes] = [new Needles(), new Needles()];
  /** Working out every encoding takes a while, so it waits until there is something to search. */
  const pending: [id: string, value: string][] = [];

  function needles(): Needle[] {
    for (const [id, value] of pending.splice(0)) {
      const seen = new Set([""]);
      for (const [encoding, encode] of ENCODINGS) {
        const text = encode(value);
        if (!seen.has(text)) known.push({ id, encoding, text, wraps: allowsLineBreaks(encoding) });
        seen.add(text);
      }
    }
    return known;
  }

  function textNeedles(): Needles {
    for (const needle of needles().slice(inText.size)) inText.add(needle);
    return inText;
  }

  function byteNeedles(): Needles {
    for (const needle of needles().slice(inBytes.size)) inBytes.add(needle, byteText(utf8(needle.text)));
    return inBytes;
  }

  /** A secret's earlier value stays hidden, under an id of its own so that it too is restored exactly. */
  function keepEarlierValue(id: string, value: string): void {
    const retired = `${id}~${secrets.size}`;
    secrets.set(retired, value);
    for (const needle of needles()) if (needle.id === id) needle.id = retired;
  }

  return {
    get empty() {
      return known.length + pending.length === 0;
    },

    add(id, value) {
      const earlier = secrets.get(id);
      if (earlier === value) return;
      if (earlier !== undefined) keepEarlierValue(id, earlier);
      secrets.set(id, value);
      if (value.trim() !== "") pending.push([id, value]);
    },

    find(text) {
      const matches: SecretMatch[] = [];
      let covered = 0;
      for (const hit of needles().length > 0 ? textNeedles().search(text) : []) {
        if (hit.end <= covered) continue;
        const start = Math.max(hit.start, covered);
        const form = formOf(hit, text, start - hit.start);
        matches.push({ start, end: hit.end, id: hit.needle.id, ...(form && { form }) });
        covered = hit.end;
      }
      return matches;
    },

    restore(id, form) {
      const secret = secrets.get(id);
      return secret === undefined ? undefined : inForm(secret, form);
    },

    mask(text) {
      if (needles().length === 0) return text;
      let masked = "";
      let covered = 0;
      for (const { start, end } of textNeedles().search(text)) {
        if (start >= covered) masked += text.slice(covered, start) + MASK;
        covered = Math.max(covered, end);
      }
      return masked + text.slice(covered);
    },

    stream: () => maskStream(byteNeedles),
  };
}

/** The needles may grow while the stream is open. */
function maskStream(current: () => Needles): ReturnType<Masker["stream"]> {
  const mask = utf8(MASK);
  let held = NOTHING;
  // How much of `held` belongs to a secret whose mask has gone out already.
  let covered = 0;

  function release(bytes: Uint8Array, { last }: { last: boolean }): Uint8Array {
    const text = byteText(bytes);
    const needles = current();
    const limit = last ? text.length : needles.unfinishedFrom(text);
    const output: Uint8Array[] = [];
    for (const { start, end } of needles.search(text)) {
      if (start >= limit) break;
      if (start >= covered) output.push(bytes.subarray(covered, start), mask);
      covered = Math.max(covered, end);
    }
    output.push(bytes.subarray(covered, limit));
    held = Uint8Array.from(bytes.subarray(limit));
    covered = Math.max(0, covered - limit);
    return concatenate(output);
  }

  return {
    push: (chunk) => (current().size === 0 ? chunk : release(concatenate([held, chunk]), { last: false })),
    end: () => release(held, { last: true }),
  };
}
