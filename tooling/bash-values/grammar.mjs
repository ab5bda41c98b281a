import { CHANGING, CLEANING, EXACT } from "./carriers.mjs";
import { AS_CODE, AS_TEXT, BUILTINS, LOOKED_INTO, NAMING, OPERATORS, SPECIAL_VARIABLES } from "./uses.mjs";

/** The file that a marker makes in the working folder if it runs. */
export const MARKER = "ran";

const SUBSTITUTIONS = ["$(>ran)", "$(>ran)", "$(touch ran)", "`>ran`", "<(>ran)", "\\044(>ran)", "$%(>ran)"];
const SHAPES = [
  "§",
  "§",
  "a[§]",
  "a[§]",
  "a[§]",
  "a[§]",
  "(§)",
  "([§]=1)",
  "a[§]=1",
  "1]+a[§",
  "1+a[§]",
  "1 a[§]",
  "RANDOM=a[§]",
].concat(["-va[§]", "-pa[§]", "-W§", "-v a[§] -o x", "';§;'", '";§;"', "a=(§)"]);
const LISTS = [
  ["-v", "a[§]", "-o", "x"],
  ["-v", "a[§]"],
  ["-v", "a[§]", "x"],
  ["-a", "b=(§)"],
  ["-W", "§"],
  ["RANDOM=a[§]"],
];
const WORDS = [
  "RANDOM",
  "OPTIND",
  "PS4",
  "BASH_ENV",
  "held",
  "_",
  "__catalyst_0_",
  "-v",
  "-i",
  "-a",
  "-n",
  "a[",
  "a[$",
];
const LETTERS = [..."aAcCdefFgiInNoOprRsStuvVWxX"];

/**
 * @typedef {object} Case
 * @property {string} script
 * @property {{v: string, w: string, list: string[]}} values They hold markers.
 * @property {"text" | "cleaned" | "looked-into" | "code" | "other"} kind
 * @property {boolean} mayHint It takes a way that the analysis does not claim to follow.
 */

/** @type {(seed: number, index: number) => Case} */
export function generate(seed, index) {
  let state = Math.imul(seed, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  /** @type {<T>(items: readonly T[]) => T} */
  const pick = (items) => /** @type {never} */ (items[Math.floor(random() * items.length)]);
  /** @type {(most: number, make: () => string) => string[]} */
  const some = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);

  const anyBuiltin = () => {
    const words = some(3, () => pick([`-${pick(LETTERS)}`, `-${pick(LETTERS)}`, "X", "a", '"§"', "{{w}}"]));
    words.splice(
      Math.floor(random() * (words.length + 1)),
      0,
      pick(['"§"', '"§"', "§", '"X=§"', '"a[§]"', "{{list}}"]),
    );
    const builtin = pick(BUILTINS);
    return `F() { ${builtin} ${words.join(" ")}${builtin === "[" ? " ]" : ""} <<< 1; : "$X"; }; F`;
  };
  const anyVariable = () => {
    const name = pick(SPECIAL_VARIABLES);
    const give = pick([
      `${name}="§"`,
      `declare ${name}="§"`,
      `export ${name}="§"`,
      `printf -v ${name} %s "§"`,
      `${name}+="§"`,
    ]);
    return `${give}; set -x; time : "$${name}"; select X in a; do break; done <<< 1`;
  };
  const anyExpansion = () => `X=${pick(['"§"', "abc"])}; : "\${${pick(["", "", "!"])}X${pick(OPERATORS)}}"`;

  const kind = pick(
    /** @type {const} */ ([
      "text",
      "text",
      "cleaned",
      "looked-into",
      "looked-into",
      "looked-into",
      "code",
      "other",
      "other",
      "other",
    ]),
  );
  const use = {
    text: () => pick(AS_TEXT),
    cleaned: () => pick(LOOKED_INTO),
    "looked-into": () => pick(LOOKED_INTO),
    code: () => pick(AS_CODE),
    other: pick([() => pick(NAMING), () => pick(NAMING), anyBuiltin, anyBuiltin, anyVariable, anyExpansion]),
  }[kind]();
  const carriers = some(3, () => pick(kind === "text" || kind === "cleaned" || random() < 0.8 ? EXACT : CHANGING));
  if (kind === "cleaned") carriers.push(pick(CLEANING));

  const script = assemble([...carriers, use], 0, "{{v}}");
  /** @type {(shape: string) => string} */
  const withMarker = (shape) => shape.replace("§", () => pick(SUBSTITUTIONS));
  const values = { v: withMarker(pick(SHAPES)), w: pick(WORDS), list: pick(LISTS).map(withMarker) };
  return { script: `a=(1); ${script}`, values, kind, mayHint: carriers.some((carrier) => carrier.includes("| sed")) };
}

/** @type {(templates: string[], depth: number, value: string) => string} */
function assemble(templates, depth, value) {
  const template = /** @type {string} */ (templates[depth]).replace(
    /(?<![\w-])[XYZF](?!\w)/g,
    (letter) => `${letter.toLowerCase()}${depth}`,
  );
  // `$1` and its kin mean something else inside a function, so a value is saved before a template that changes them.
  const mayShadow =
    /\(\) \{|\bset\b|\bshift\b|=~|getopts|REPLY|MAPFILE|ARGV0/.test(template) || template.split("§").length > 2;
  const saves = mayShadow && depth > 0 && !/^\$\{?[xyz]\d\}?$/.test(value);
  const own = saves ? `\${s${depth}}` : value.replace(/^\$(\w+)$/, "${$1}");
  const filled = template
    .replaceAll("§", () => own)
    .replace(/«(.*)»/s, (_all, next) => assemble(templates, depth + 1, next));
  return saves ? `s${depth}="${value}"; ${filled}` : filled;
}
