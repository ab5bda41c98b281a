import { ANYTHING, type Text, valuesOf } from "./text.js";

/** Text with nothing that is special to a shell: `digits` has no letters either, so it cannot name a variable. */
export type Harmless = "digits" | "plain";

export function narrowed(text: Text, kind: Harmless): Text {
  return kind === "digits" ? ANYTHING : valuesOf(text, "plain");
}

/** What the inside of a bracket expression, or a set of `tr`, can match. */
export function classOfSet(set: string): Harmless | undefined {
  const rest = set.replace(/\[:digit:\]|\d-\d|\\n/g, "");
  if (/^-?(?:[\d.,+ ]|\[:(?:space|blank):\])*-?$/.test(rest)) return "digits";
  return /^-?(?:\[:(?:alnum|alpha|lower|upper|xdigit):\]|[a-z]-[a-z]|[A-Z]-[A-Z]|[\w.,+/:@])*-?$/.test(rest)
    ? "plain"
    : undefined;
}

/** What a regular expression can match. */
export function classOfRegex(regex: string): Harmless | undefined {
  const kinds: (Harmless | undefined)[] = [];
  const rest = regex
    .replace(/\[((?:\[:\w+:\]|[^\]])+)\]/g, (_all, set: string) => {
      kinds.push(classOfSet(set));
      return "";
    })
    .replace(/^\^|\$$|\\[.+?d-]|\{[\d,]+\}|[()|*+?\d,:/-]/g, "");
  if (kinds.includes(undefined) || !/^(?:\\w|[\w@])*$/.test(rest)) return undefined;
  return rest || kinds.includes("plain") ? "plain" : "digits";
}

/** The same, if a match is the whole text. */
export function classOfAnchored(regex: string): Harmless | undefined {
  let outside = regex;
  while (/\([^()]*\)/.test(outside)) outside = outside.replace(/\([^()]*\)/g, "");
  return /^\^[^|]*\$$/.test(outside) ? classOfRegex(regex) : undefined;
}

/** What each group can match, from group 1 on. */
export function classesOfGroups(regex: string): (Harmless | undefined)[] {
  const groups: (Harmless | undefined)[] = [];
  const open: { number: number; start: number }[] = [];
  for (const { 0: piece, index } of regex.matchAll(/\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|[()]/g)) {
    if (piece === "(") open.push({ number: groups.push(undefined) - 1, start: index + 1 });
    const group = piece === ")" ? open.pop() : undefined;
    if (group) groups[group.number] = classOfRegex(regex.slice(group.start, index));
  }
  return groups;
}

/** What a glob such as `[0-9][0-9]` or `+([0-9])` can match. */
export function classOfGlob(glob: string): Harmless | undefined {
  const regex = glob.replace(/[+*?@]\(/g, "(").replaceAll(".", "\\.");
  return /[*?^$]/.test(regex) ? undefined : classOfRegex(regex);
}

/** What is left when a glob such as `*[!0-9]*` does not match. */
export function classOfRest(glob: string, { leading = true } = {}): Harmless | undefined {
  const set = (leading ? /^\*\[[!^](.+)\]\*$/ : /^\[[!^](.+)\]\*$/).exec(glob)?.[1];
  return set === undefined ? undefined : classOfSet(set);
}
