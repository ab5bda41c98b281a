import { base64, byteText, concatenate, utf8 } from "./bytes.js";

type Encode = (secret: string) => string;

/** Fewer characters than this from the middle of base64 would match by chance all the time. */
const SHORTEST_FRAGMENT = 4;

function percent(unsafe: RegExp): Encode {
  const hex = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return (secret) => (/^[ -~]*$/.test(secret) ? secret : byteText(utf8(secret))).replace(unsafe, hex);
}

function jsonEscaping(extra: RegExp, { upper = false } = {}): Encode {
  return (secret) =>
    json(secret).replace(extra, (character) => {
      const code = character.charCodeAt(0).toString(16).padStart(4, "0");
      return `\\u${upper ? code.toUpperCase() : code}`;
    });
}

/** The characters that the secret alone decides, when `shift` other bytes of a group of three come before it. */
function base64Fragment(shift: number): Encode {
  return (secret) => {
    const bytes = concatenate([new Uint8Array(shift), utf8(secret)]);
    const fragment = base64(bytes).slice(Math.ceil((shift * 8) / 6), Math.floor((bytes.length * 8) / 6));
    return fragment.length < SHORTEST_FRAGMENT ? "" : fragment;
  };
}

const json: Encode = (secret) => JSON.stringify(secret).slice(1, -1);
const jsonAscii = jsonEscaping(/[\u007f-\uffff]/g);
const component = percent(/[^\w.!~*'()-]/g);
const strict = percent(/[^\w.~-]/g);
const form = percent(/[^\w.*-]/g);

const URL_ENCODINGS: [string, Encode][] = [
  ["url", component],
  ["url-strict", strict],
  ["url-path", percent(/[^\w.~/-]/g)],
  ["url-whole", percent(/[^\w.!~*'();/?:@&=+$,#-]/g)],
  ["url-form", (secret) => form(secret).replaceAll("%20", "+")],
  ["url-plus", (secret) => strict(secret).replaceAll("%20", "+")],
];

const BASE64_ENCODINGS: [string, Encode][] = [
  [
    "base64",
    (secret) => {
      const text = base64(utf8(secret));
      return text.padEnd(Math.ceil(text.length / 4) * 4, "=");
    },
  ],
  ["base64-0", base64Fragment(0)],
  ["base64-1", base64Fragment(1)],
  ["base64-2", base64Fragment(2)],
];

function variants(encodings: [string, Encode][], suffix: string, change: Encode): [string, Encode][] {
  return encodings.map(([name, encode]) => [`${name}-${suffix}`, (secret) => change(encode(secret))]);
}

const WHOLE: [string, Encode][] = [
  ["", (secret) => secret],
  ["crlf", (secret) => secret.replace(/\r?\n/g, "\r\n")],
  ["json", json],
  ["json-twice", (secret) => json(json(secret))],
  ["json-ascii", jsonAscii],
  ["json-slash", (secret) => jsonAscii(secret).replaceAll("/", "\\/")],
  ["json-html", jsonEscaping(/[<>&\u2028\u2029]/g)],
  ["json-upper", jsonEscaping(/[<>&'+`\u007f-\uffff]/g, { upper: true })],
  ...URL_ENCODINGS,
  ...variants(URL_ENCODINGS, "lower", (text) => text.replace(/%../g, (code) => code.toLowerCase())),
  ...BASE64_ENCODINGS,
  ...variants(BASE64_ENCODINGS, "safe", (text) => text.replaceAll("+", "-").replaceAll("/", "_")),
  ...variants(BASE64_ENCODINGS, "url", component),
];

/**
 * The ways in which programs write a secret. Journals keep these names, so what a name means must never change.
 * A secret that a command printed ends in a line break, which its users drop: hence the trimmed forms.
 */
export const ENCODINGS: ReadonlyMap<string, Encode> = new Map([
  ...WHOLE,
  ...WHOLE.map(([name, encode]): [string, Encode] => [`${name}:trimmed`, (secret) => encode(secret.trim())]),
]);

/** Whether text in this encoding may be broken into lines. */
export function allowsLineBreaks(encoding: string): boolean {
  return encoding.startsWith("base64");
}
