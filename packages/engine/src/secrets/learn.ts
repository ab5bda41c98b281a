import { isNumeric, isRecord, isUnusable } from "@catalyst/definition/kit";
import type { Codec } from "../journal/codec.js";
import { isCredential, isDistinctive, SHORTEST_PIECE, tellingPieces } from "../masking/telling.js";
import type { Reach } from "../masking/texts.js";
import { hashOf } from "../plan/hash.js";

type Path = readonly (string | number)[];

/** Says how far a text of a secret reaches, given the way to it. Undefined is for one that is no secret. */
export type ReachOf = (text: string, path: Path) => Reach | undefined;

/** By convention, the fields of a result that are what its step was run for, and those that only come along. */
const MAIN_FIELDS: unknown[] = ["stdout", "body"];
const INCIDENTAL_FIELDS: unknown[] = ["stderr", "headers"];

const asPart: ReachOf = (text, path) => ({ values: isDistinctive(text) || isCredential(path.at(-1), text) });
const asWhole: ReachOf = (text, path) =>
  path.length > 0 ? asPart(text, path) : { values: text.length >= SHORTEST_PIECE, within: true };

export const REACH = {
  /** What an expression made of a secret. */
  computed: asPart,
  /** What a playbook calls secret, such as a `var`. */
  concealed: asWhole,
  /** A variable of the environment, or an input. */
  declared: (text, path) => ({ ...asWhole(text, path), messages: path.length === 0 }),
  /** A secret step's `{value, writes}`. */
  step(text, [part, ...path]) {
    if (part === "writes" || MAIN_FIELDS.includes(path[0])) return asWhole(text, path.slice(1));
    return INCIDENTAL_FIELDS.includes(path[0]) ? { values: isCredential(path.at(-1), text) } : asWhole(text, path);
  },
} satisfies Record<string, ReachOf>;

/**
 * Makes each text within a secret's value known, and gives the value as a scope holds it. Each is trimmed, since output
 * ends in a line break that its readers drop. `ids` gets those that are secret.
 */
export function learn(codec: Codec, id: string, whole: unknown, reachOf: ReachOf, ids: string[] = []): unknown {
  const visit = (value: unknown, path: Path): unknown => {
    if (typeof value === "string" || isNumeric(value)) return leaf(value, path);
    if (Array.isArray(value))
      return codec.hold(codec.join(value.map((item, at) => visit(item, [...path, at]))), undefined);
    if (!isRecord(value) || isUnusable(value)) return value;
    for (const [at, key] of Object.keys(value).entries()) {
      if (isTokenLike(key) && reachOf(key, [...path, key])?.values)
        codec.texts.add(`${id}#${placeOf(path)}:key${at}`, key, { values: true });
    }
    const entries = Object.entries(value).map(([key, inner]) => [key, visit(inner, [...path, key])]);
    return codec.hold(codec.join(Object.fromEntries(entries)), undefined);
  };

  const leaf = (value: string | number | bigint, path: Path): unknown => {
    const text = String(value).trim();
    if (text === "") return value;
    const own = `${id}#${placeOf(path)}`;
    const reach = reachOf(text, path);
    // An exit code or a count within a result tells nothing, and a resume would have to be given it again.
    const trivial = typeof value === "number" && text.length < SHORTEST_PIECE && !reach?.within;
    // Even a text that is no secret is known, since a journal of an earlier release may refer to it.
    codec.texts.add(own, text, trivial ? {} : (reach ?? {}));
    if (!reach || trivial) return value;
    ids.push(own);
    for (const [place, piece] of reach.values ? tellingPieces(text) : [])
      codec.texts.add(`${own}:${place}`, piece, { values: true });
    return codec.hold(value, new Set([own]));
  };

  return visit(whole, []);
}

/** The ids that the texts of a value would have. */
export function idsWithin(id: string, value: unknown, path: Path = []): string[] {
  if (typeof value !== "object" || value === null) return [`${id}#${placeOf(path)}`];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, inner]) => idsWithin(id, inner, [...path, key]));
}

/** A key may itself be secret, so the place has its hash. Journals keep these. */
function placeOf(path: Path): string {
  return path.map((key) => `.${typeof key === "number" ? key : hashOf(key).slice(0, 4)}`).join("");
}

/** Most keys of a map are names. One that is long and has both digits and letters in a row is more likely data. */
function isTokenLike(key: string): boolean {
  return key.length >= 12 && /\d\p{L}.*\d|\d.*\p{L}\d.*\p{L}/u.test(key);
}
