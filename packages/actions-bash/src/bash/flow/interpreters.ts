import { runAsScript, takeAsCode, takeAsCommand } from "./code.js";
import { type Invocation, setParameters } from "./command.js";
import { argumentsOf, readOptions } from "./options.js";
import type { Shell } from "./shell.js";
import { expandPrompt, INTERACTIVE_NAMES } from "./special-variables.js";
import { input, readFile } from "./streams.js";
import { after, anyOf, constantOf, hasValue, joined, type Text } from "./text.js";

/** Where a program finds its code. Options are by letter or long name, with spaces between them. */
interface Interpreter {
  /** The options whose argument is code. */
  code?: string;
  /** Those whose argument is a file of code. */
  file?: string;
  /** The others that take an argument. */
  other?: string;
  /** What its operands are if no option gave it code: a file of code, code, or all code after the first. */
  operand?: "file" | "code" | "after-first";
  /** It reads its input as code if it has no other. */
  input?: boolean;
}

const script = (code: string, other = ""): Interpreter => ({ code, other, operand: "file", input: true });

const INTERPRETERS: [RegExp, Interpreter][] = [
  [/^(?:node|nodejs|bun|tsx|ts-node)$/, script("e p eval print", "r require import input-type")],
  [/^deno$/, { operand: "after-first" }],
  [/^(?:python|pypy)[\d.]*$/, { ...script("c", "W X"), file: "m" }],
  [/^perl$/, script("e E M", "I")],
  [/^ruby$/, script("e", "I r")],
  [/^php$/, script("r B R E", "d")],
  [/^(?:lua[\d.]*|luajit|Rscript|R|julia|osascript|groovy|tclsh)$/, script("e")],
  [/^(?:fish|t?csh|expect)$/, script("c command")],
  [/^[gmn]?awk$/, { code: "e source", file: "f file", other: "v F assign field-separator", operand: "code" }],
  [/^g?sed$/, { code: "e expression", file: "f file", operand: "code" }],
  [/^(?:jq|gojq)$/, { file: "f from-file", other: "L indent arg2 argjson2 slurpfile2 rawfile2", operand: "code" }],
  [/^psql$/, { code: "c command", file: "f file", other: "d h p U v", input: true }],
  [/^(?:mysql|mariadb)$/, { code: "e execute", other: "h u P D", input: true }],
  [/^mongosh?$/, { code: "eval", input: true }],
  [/^(?:sqlite3|duckdb)$/, { operand: "after-first", input: true }],
  [/^(?:ed|ex|vim?|nvim)$/, { code: "c cmd", input: true }],
  [/^(?:dc|gnuplot)$/, { code: "e", input: true }],
  [/^(?:at|batch|crontab)$/, { input: true }],
  [/^g?make$/, { code: "E eval", file: "f file" }],
];

export const SHELL = /^(?:r?ba|da|z|m?k|a)?sh$/;

/** Follows the program if it is one that reads code, and says whether it is. */
export function runInterpreter(shell: Shell, invocation: Invocation): boolean {
  const { name, args } = invocation;
  if (SHELL.test(name)) runShell(shell, invocation);
  else if (name === "ssh") runRemotely(shell, invocation);
  else if (/^(?:pwsh|powershell)$/.test(name)) {
    const start = args.findIndex(({ text }) => /^-c(?:ommand)?$/i.test(constantOf(text) ?? ""));
    takeAsCode(shell, start < 0 ? [] : joined(args.slice(start)), `${name} -Command`);
    if (args.every(({ text }) => text[0]?.startsWith("-"))) takeAsCode(shell, input(shell), name);
  } else {
    const interpreter = INTERPRETERS.find(([pattern]) => pattern.test(name))?.[1];
    if (!interpreter) return false;
    runOther(shell, invocation, interpreter);
  }
  return true;
}

function runOther(shell: Shell, { name, args }: Invocation, interpreter: Interpreter): void {
  const [code = [], file = [], other = []] = [interpreter.code, interpreter.file, interpreter.other].map((names) =>
    names?.split(" "),
  );
  const all = [...code, ...file, ...other];
  // Node's `-pe` is one option.
  const given = args.map((arg) => (code.includes("p") && constantOf(arg.text) === "-pe" ? { text: ["-e"] } : arg));
  const options = readOptions(given, {
    letters: all.filter((option) => option.length === 1).join(""),
    long: all,
    mixed: interpreter.operand !== "file",
    last: file.includes("m") ? "cm" : "",
  });
  const { operands } = options;
  for (const option of code) {
    takeAsCode(shell, joined(argumentsOf(options, [option])), `${name} ${option.length === 1 ? "-" : "--"}${option}`);
  }
  for (const { text } of argumentsOf(options, file)) takeAsCode(shell, readFile(shell, text), name);
  if ([...code, ...file].some((option) => option !== "M" && options.given.has(option))) return;

  // The sed of macOS takes an empty word after `-i`.
  const first = operands.find(({ text }) => constantOf(text) !== "");
  if (interpreter.operand === "code") takeAsCode(shell, first?.text ?? [], name);
  else if (interpreter.operand === "file" && first) takeAsCode(shell, readFile(shell, first.text), name);
  else if (interpreter.operand === "after-first" && operands.length > 1) {
    if (name !== "deno" || constantOf(first?.text) === "eval") takeAsCode(shell, joined(operands.slice(1)), name);
  } else if (interpreter.input) takeAsCode(shell, input(shell), name);
}

function runShell(shell: Shell, { name, args }: Invocation): void {
  const dashed = args.map((arg) =>
    /^\+\w+$/.test(constantOf(arg.text) ?? "") ? { text: [`-${arg.text[0]?.slice(1)}`] } : arg,
  );
  const { given, operands } = readOptions(dashed, { letters: "oO", long: ["rcfile", "init-file"] });
  const [first, ...rest] = operands;
  if (given.has("n")) return;
  if (given.has("i")) for (const variable of INTERACTIVE_NAMES) expandPrompt(shell, shell.scalar(variable));
  // The new shell has none of the attributes, so a subscript there is arithmetic.
  for (const [key, variable] of shell.state) if (variable.attributes) shell.set(key, { ...variable, attributes: "" });
  shell.calls = [];
  shell.loops = [];
  if (given.has("c")) {
    if (rest[0]) shell.setScalar("BASH_ARGV0", after("copied", rest[0].text));
    setParameters(shell, rest[0]?.many ? rest : rest.slice(1));
    runAsScript(shell, first?.text ?? [""], `${name} -c`);
  } else if (first && !given.has("s")) {
    setParameters(shell, rest);
    // It may be an option, such as `-c`.
    if (hasValue(first.text) && rest.length > 0) takeAsCommand(shell, first.text);
    runText(shell, readFile(shell, first.text), name);
  } else {
    setParameters(shell, operands);
    runText(shell, input(shell), name);
  }
}

export function runFile(shell: Shell, path: Text, taker: string): void {
  takeAsCommand(shell, path);
  runText(shell, readFile(shell, path), taker);
}

/** Here a program's arguments count too, as in `curl {{url}} | bash`. */
function runText(shell: Shell, text: Text, taker: string): void {
  shell.hint(text, { kind: "code", taker }, ({ change }) => change === "argument");
  runAsScript(shell, text, taker);
}

function runRemotely(shell: Shell, { args }: Invocation): void {
  const letters = "BbcDEeFIiJLlmOoPpQRSWw";
  const before = readOptions(args, { letters });
  const behind = readOptions(before.operands.slice(1), { letters });
  const settings = anyOf([before, behind].flatMap((options) => argumentsOf(options, "o")));
  takeAsCode(
    shell,
    settings.filter((form) => /^\w*Command\b/i.test(form)),
    "ssh",
  );
  runAsScript(shell, behind.operands.length > 0 ? joined(behind.operands) : input(shell), "ssh");
}
