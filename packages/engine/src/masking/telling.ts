import { isNumeric, parseJson } from "@catalyst/definition/kit";

/** Shorter pieces of a secret are too common to be looked for within other text. */
export const SHORTEST_PIECE = 4;
const SHORTEST_LINE = 8;
/** Each line is a text to search all output for, so only this many of one secret are. */
const MOST_LINES = 1000;

/** Whether a text is too unusual to turn up by chance, as a token is and `production` is not. */
export function isDistinctive(text: string): boolean {
  if (text.length < 8) return false;
  return text.length >= 16 || /^\d+$|\p{Ll}\p{Lu}/u.test(text) || (/\d/.test(text) && /\p{L}/u.test(text));
}

/** Whether a field's name says that even a plain word in it is a credential. */
export function isCredential(key: string | number | undefined, text: string): boolean {
  const named = /(pass(word|wd|phrase)?|secret|token|key|pin|credentials?|authorization|cookie)$/i.test(String(key));
  return named && text.length >= 6;
}

/** The pieces that a program such as `grep` or `jq` could take from a secret's text, each with its place in it. */
export function tellingPieces(text: string): [place: string, text: string][] {
  const lines = text.includes("\n") ? text.split("\n", MOST_LINES).map((line) => line.trim()) : [];
  const pieces = lines.flatMap((line, at): [string, string][] =>
    line.length >= SHORTEST_LINE ? [[`line${at}`, line]] : [],
  );
  const values = [...jsonFields(text), ...assignedValues(lines)];
  const telling = values.filter(([key, value]) => isDistinctive(value) || isCredential(key, value));
  return [...pieces, ...telling.slice(0, MOST_LINES).map(([, value], at): [string, string] => [`field${at}`, value])];
}

function jsonFields(text: string): [key: string, text: string][] {
  const fields: [string, string][] = [];
  const visit = (key: string, value: unknown): void => {
    if (typeof value === "string" || isNumeric(value)) fields.push([key, String(value).trim()]);
    else for (const entry of Object.entries(value ?? {})) visit(...entry);
  };
  try {
    if (/^[{[]/.test(text)) visit("", parseJson(text));
  } catch {
    // It only begins like JSON.
  }
  return fields;
}

/** The right sides of lines such as `KEY=value` and `key: "value"`. */
function assignedValues(lines: string[]): [key: string, text: string][] {
  return lines.flatMap((line): [string, string][] => {
    const [, key, , value] = /^(?:export )?([\w.-]+)\s*[=:]\s*(["']?)(.+)\2$/.exec(line) ?? [];
    return key && value ? [[key, value]] : [];
  });
}
