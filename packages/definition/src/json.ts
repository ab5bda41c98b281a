import { exactNumber, isBigInteger } from "./integer.js";

// Taken now, since a script may replace them.
const { parse, stringify } = JSON;

const LONG_NUMBER = /(?:^|[\s,:[])-?\d{16}/;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.e+-]*/gi;

/** As `JSON.parse`, but an integer whose digits a double would change is a bigint. */
export function parseJson(text: string): unknown {
  const rounded: unknown = parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  // Node 20 does not show a reviver a number's text, so the text is read again with those integers in quotes.
  let inText = false;
  const quoted = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') inText = !inText;
    return !inText && token.length > 15 && typeof exactNumber(token) === "bigint" ? `"${token}"` : token;
  });
  return quoted.length === text.length ? rounded : withDigits(rounded, parse(quoted));
}

/** Wherever one reading has a number and the other has text, puts that integer into the first. */
function withDigits(rounded: unknown, quoted: unknown): unknown {
  type Container = Record<string, unknown>;
  const whole: Container = { value: rounded };
  const pending: [Container, Container][] = [[whole, { value: quoted }]];
  for (const [target, source] of pending) {
    for (const [key, inner] of Object.entries(source)) {
      if (typeof inner === "string" && typeof target[key] === "number") target[key] = BigInt(inner);
      else if (typeof inner === "object" && inner !== null)
        pending.push([target[key], inner] as [Container, Container]);
    }
  }
  return whole.value;
}

type Replace = (this: unknown, key: string, value: unknown) => unknown;
/** A function, or the keys to keep. */
export type JsonReplacer = Replace | (string | number)[];

/** As `JSON.stringify`, but it writes the digits of a big integer. With one, `replacer` sees each value again. */
export function stringifyJson(value: unknown, replacer?: JsonReplacer | null, indent?: number | string): string {
  try {
    return stringify(value, replacer as Replace, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  const replace = Array.isArray(replacer) ? keeping(replacer) : replacer;
  const writeWith = (mark: string): string =>
    stringify(
      value,
      function (this: unknown, key: string, given: unknown) {
        const inner = replace ? replace.call(this, key, given) : given;
        return isBigInteger(inner) ? `${mark}${inner}` : inner;
      },
      indent,
    );
  // Each integer is written as text behind a mark that nothing else in the data has, and then freed of its quotes.
  const used = new Set(writeWith("").match(/integer\d+:/g));
  let count = 0;
  while (used.has(`integer${count}:`)) count++;
  return writeWith(`integer${count}:`).replace(new RegExp(`"integer${count}:(-?\\d+)"`, "g"), "$1");
}

function keeping(keys: (string | number)[]): Replace {
  return (_key, value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(keys.map((key) => [key, Reflect.get(value, key)]))
      : value;
}
