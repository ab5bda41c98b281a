import type { Invocation } from "./command.js";
import { argumentsOf, readOptions } from "./options.js";
import { classOfAnchored, classOfRegex, classOfSet, narrowed } from "./patterns.js";
import type { Shell } from "./shell.js";
import { input, readFile } from "./streams.js";
import { ANYTHING, anyOf, concat, constantOf, either, joined, partOf, type Text, valuesOf } from "./text.js";
import { elementOf } from "./variables.js";

/** Commands that print numbers or digests, or nothing, whatever they are given. Each is matched with its arguments. */
const PRINTS_NO_TEXT = [
  /^(?:wc|bc|seq|sleep|du|df|nproc|id|cksum|shasum|(?:md5|sha\d+|b2)sum|mkdir|rm|touch|chmod)\b/,
  /^date\b.* \+(?:%[-_]?[sNYymdHMSjuwVF]|[-.:])+(?: |$)/,
  /^stat\b.* (?:-[cf] ?|--format=)%[szYXZmaugh](?: |$)/,
  /^git\b.* (?:rev-list\b.* --count|rev-parse|merge-base)\b/,
  /^pgrep\b/,
  /^curl\b(?=.* -\w*o ?\/dev\/null)(?=.* (?:-\w*w|--write-out) ?%\{\w+_code\})/,
  /^(?:jq|yq|gh)\b.*(?: |\|)length(?: |$)/,
  /^[gm]?awk (?:-F ?\S+ )?(?:END)? ?\{ ?print (?:NR|NF|length(?:\(\$\d\))?) ?\}(?: |$)/,
  /^sed (?:-E )?s\/\[\^0-9\][*+]?\/\/g(?: |$)/,
  /^expr (?:length |\S+ [-+*/%] )/,
];
/** They print parts of their input or of their files. */
const PASSES_ON = /^(?:cat|tee|sort|uniq|tac|shuf|nl|column|fmt)$/;
const SHORTENS = /^(?:head|tail|cut|paste|fold)$/;
/** They print parts of their arguments. */
const REPEATS = /^(?:basename|dirname|realpath|readlink|which|yes|echo|ls|find)$/;
/** They may print anything that they are given. */
const TRANSFORMS = /^(?:[gmn]?awk|g?sed|jq|yq|node|python[\d.]*|perl|ruby|php|expr|printf|date|envsubst)$/;

/** What a program prints of the values that it is given. */
export function outputOf(shell: Shell, { name, args, environment }: Invocation): Text {
  const line = [name, ...args.map(({ text }) => text[0])].join(" ");
  if (PRINTS_NO_TEXT.some((pattern) => pattern.test(line))) return ANYTHING;
  const files = args.filter(({ text }) => !/^-./.test(text[0] ?? "")).map(({ text }) => readFile(shell, text));
  const data = either(input(shell), ...files.filter((text) => text.some((form) => form !== ANYTHING[0])));

  if (name === "cat" && args.length === 0) return input(shell);
  if (PASSES_ON.test(name)) return partOf(data);
  if (SHORTENS.test(name)) return partOf(data, "rewritten");
  // Each temporary file needs a name of its own, so that what is written to one is not found in another.
  if (name === "mktemp") return concat(valuesOf(joined(args), "cut"), [`/${shell.idOf(shell.command)}.`]);
  if (REPEATS.test(name)) return valuesOf(joined(args), "cut");
  if (/^(?:[ef]?grep|rg)$/.test(name)) return grep(args, data);
  if (name === "tr") return translate(args, data);
  if (name === "printenv" && args.length > 0) return partOf(anyOf(args).flatMap((variable) => shell.scalar(variable)));
  if (name === "printenv" || name === "envsubst") {
    const held = [...shell.state].flatMap(([key, variable]) =>
      shell.words.has(key) ? elementOf(variable, undefined) : [],
    );
    return valuesOf(either(data, held), "filtered");
  }
  const given = either(joined(args), environment);
  return concat(valuesOf(data, "filtered"), valuesOf(given, TRANSFORMS.test(name) ? "filtered" : "argument"));
}

function grep(args: Invocation["args"], data: Text): Text {
  const options = readOptions(args, { letters: "efmABC", mixed: true });
  const has = (...names: string[]): boolean => names.some((name) => options.given.has(name));
  if (has("c", "q", "l", "count", "quiet")) return ANYTHING;
  const patterns = has("e") ? argumentsOf(options, "e") : options.operands.slice(0, 1);
  const regex = patterns.length === 1 && !has("v", "f", "A", "B", "C") ? constantOf(patterns[0]?.text) : undefined;
  const kind = regex ? (has("o", "x") ? classOfRegex(regex) : classOfAnchored(regex)) : undefined;
  if (kind) return narrowed(data, kind);
  // A pattern that picks a part may leave only what is harmless.
  return has("o") ? valuesOf(data, "filtered") : partOf(data);
}

function translate(args: Invocation["args"], data: Text): Text {
  const { given, operands } = readOptions(args);
  const [from, to = ""] = operands.map(({ text }) => constantOf(text) ?? "$");
  const kind = given.has("d") && given.has("c") && from ? classOfSet(from) : undefined;
  if (kind) return narrowed(data, kind);
  const isGentle = [from ?? "", to].every((set) =>
    /^(?:[\w\s.,:/-]|\\[nrt]|\[:(?:upper|lower|space|blank):\])*$/.test(set),
  );
  return given.has("d") || (isGentle && !given.has("c")) ? partOf(data, "rewritten") : valuesOf(data, "filtered");
}
