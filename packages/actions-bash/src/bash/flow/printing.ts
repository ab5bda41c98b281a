import type { Invocation } from "./command.js";
import { contentOf, expose } from "./dangers.js";
import { writeNamed } from "./names.js";
import { readOptions } from "./options.js";
import type { Shell } from "./shell.js";
import { print } from "./streams.js";
import {
  ANYTHING,
  type Argument,
  after,
  anyOf,
  concat,
  constantOf,
  joined,
  partOf,
  quote,
  type Text,
  tracesIn,
} from "./text.js";

const CONVERSION = /%[-+ #0']*(\*|\d*)(?:\.(\*|\d*))?(?:\([^)]*\))?[hlLjzt]*(.)/gs;

export function echo(shell: Shell, { args }: Invocation): void {
  const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(constantOf(text) ?? ""));
  const words = start < 0 ? [] : args.slice(start);
  const first = args
    .slice(0, start + 1)
    .flatMap(({ text }) => [...text, ...tracesIn(text).map((trace) => contentOf(shell, trace))]);
  const decodes =
    shell.words.has("xpg_echo") || first.some((word) => /(?:^|[\s\0])-[nE]*e[neE]*(?:$|[\s\0])/.test(word));
  print(shell, concat(decodes ? after("decoded", joined(words)) : joined(words), ["\n"]));
}

export function printf(shell: Shell, { args }: Invocation): void {
  const { given, operands } = readOptions(args, { letters: "v" });
  const [format, ...values] = operands;
  const hasEnd = args.some(({ text }) => constantOf(text) === "--");
  if (format && !hasEnd && (format.many || values.length > 0)) expose(shell, format.text, "printfOption");
  const text = format ? formatted(format, values) : ANYTHING;
  const variable = given.get("v")?.at(-1);
  if (variable) writeNamed(shell, variable, text);
  else print(shell, text);
}

function formatted(format: Argument, values: readonly Argument[]): Text {
  const template = constantOf(format.text)?.replaceAll("\\n", "\n");
  if (template === undefined || /\\[0-7xuU]|%[^%a-zA-Z]*\*/.test(template)) {
    const decodes = template === undefined || /%[^%a-zA-Z]*b/.test(template);
    return partOf(concat(after("decoded", format.text), joined(values)), decodes ? "decoded" : "rewritten");
  }
  const isUnsure = values.some(({ many }) => many);
  const rest = [...values];
  const pieces: Text[] = [];
  let left: number;
  do {
    left = rest.length;
    let position = 0;
    for (const { 0: all, 2: precision, 3: letter = "", index } of template.matchAll(CONVERSION)) {
      pieces.push([template.slice(position, index)]);
      position = index + all.length;
      if (letter === "%") pieces.push(["%"]);
      else pieces.push(converted(isUnsure ? anyOf(values) : (rest.shift()?.text ?? [""]), letter, precision));
    }
    pieces.push([template.slice(position)]);
  } while (rest.length > 0 && rest.length < left);
  return concat(...pieces);
}

function converted(text: Text, letter: string, precision: string | undefined): Text {
  if (letter === "b") return after("decoded", text);
  if (letter === "Q" || (letter === "q" && precision === undefined)) return quote(text);
  if (letter === "s" && precision === undefined) return after("copied", text);
  return "sqc".includes(letter) ? partOf(text, "rewritten") : ANYTHING;
}
