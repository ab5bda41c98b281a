import type { Masker, SecretMatch } from "@catalyst/definition";

export const MASK = "***";
/** A shorter run of a secret's characters may be in a message by chance. */
const SHORTEST_FRAGMENT = 6;

/** All of `first`, and those of `others` that overlap nothing, longest first. They come in the order of the text. */
export function disjoint(first: SecretMatch[], others: SecretMatch[]): SecretMatch[] {
  const all = [...first, ...others];
  const taken = new Uint8Array(all.reduce((last, { end }) => Math.max(last, end), 0));
  for (const { start, end } of first) taken.fill(1, start, end);
  const kept = others
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end));
  return [...first, ...kept].sort((a, b) => a.start - b.start);
}

/** Masks with `first`, and then with the masker that `second` gives at that moment. */
export function chainedMasker(first: Masker, second: () => Masker): Masker {
  return {
    empty: false,
    add: (id, value) => first.add(id, value),
    find: (text) => disjoint(first.find(text), second().find(text)),
    restore: (id, form) => first.restore(id, form),
    mask: (text) => second().mask(first.mask(text)),
    stream() {
      const [one, two] = [first.stream(), second().stream()];
      return {
        push(chunk) {
          // Asking brings it up to date, and its open stream with it.
          second();
          return two.push(one.push(chunk));
        },
        end: () => Uint8Array.from([...two.push(one.end()), ...two.end()]),
      };
    },
  };
}

/**
 * Masks the parts of secrets in an error's text, such as the start that `JSON.parse` quotes or a URL without its query.
 * The `whole` ones are left, since the journal can refer to those.
 */
export function withoutFragments(text: string, secrets: string[], whole: SecretMatch[]): string {
  const lowered = secrets.map((secret) => secret.toLowerCase());
  const covered = new Uint8Array(text.length);
  for (let at = 0; at + SHORTEST_FRAGMENT <= text.length; at++) {
    const fragment = text.slice(at, at + SHORTEST_FRAGMENT).toLowerCase();
    if (lowered.some((secret) => secret.includes(fragment))) covered.fill(1, at, at + SHORTEST_FRAGMENT);
  }
  for (const { start, end } of whole) covered.fill(0, start, end);
  let masked = "";
  for (let at = 0; at < text.length; at++) masked += !covered[at] ? text[at] : covered[at - 1] ? "" : MASK;
  return masked;
}
