import { evaluate } from "./arithmetic.js";
import { runAsScript, takeAsCode, takeAsCommand } from "./code.js";
import { callFunction, type Invocation, invoke, runHandlers, setParameters } from "./command.js";
import { testBuiltin } from "./conditions.js";
import { expose } from "./dangers.js";
import { declare, printVariables } from "./declare.js";
import { expandAgain } from "./expand.js";
import { runFile } from "./interpreters.js";
import { namesFor, reference, resolve, write, writeItems, writeNamed } from "./names.js";
import { argumentsOf, readOptions } from "./options.js";
import { withoutFirst } from "./parameters.js";
import { echo, printf } from "./printing.js";
import type { Outcome, Shell } from "./shell.js";
import { input, print, SOME_DESCRIPTOR } from "./streams.js";
import {
  ANYTHING,
  type Argument,
  anyOf,
  concat,
  constantOf,
  either,
  joined,
  partOf,
  quote,
  type Text,
  valuesOf,
} from "./text.js";
import { elementOf, itemsOf, merge, mergeVariables, UNREACHED, UNSET, withItems } from "./variables.js";

// biome-ignore lint/suspicious/noConfusingVoidType: most builtins have no outcome to give.
type Builtin = (shell: Shell, invocation: Invocation) => Outcome | void;

/** These read their arguments as numbers, signals, jobs or names of options, and look no further into them. */
const INERT = ": true bg caller compopt disown fg help kill logout shopt suspend times ulimit umask unalias";

function named(names: string, builtin: Builtin): [string, Builtin][] {
  return names.split(" ").map((name) => [name, builtin]);
}

/** Every builtin of bash, by what it does with its arguments. */
export const BUILTINS = new Map<string, Builtin>([
  ...named(INERT, () => {}),
  ["false", (shell) => ({ yes: UNREACHED, no: shell.state })],
  ...named("declare typeset local readonly export", (shell, invocation) => declare(shell, invocation)),
  ["echo", (shell, invocation) => echo(shell, invocation)],
  ["printf", (shell, invocation) => printf(shell, invocation)],
  ["read", read],
  ...named("mapfile readarray", mapfile),
  ["getopts", getopts],
  ["set", set],
  ["shift", shift],
  ["unset", unset],
  ["wait", wait],
  ["let", calculate],
  ...named("test [", test),
  [
    "eval",
    (shell, { args }) => runAsScript(shell, joined(args.filter(({ text }) => constantOf(text) !== "--")), "eval"),
  ],
  ...named("source .", source),
  ["trap", trap],
  ["alias", alias],
  ...named("compgen complete", complete),
  ["bind", (shell, { args }) => takeAsCode(shell, joined(args), "bind")],
  ["fc", (shell, { args }) => takeAsCode(shell, joined(args), "fc")],
  ["history", history],
  ["hash", (shell, { args }) => takeAsCommand(shell, anyOf(argumentsOf(readOptions(args, { letters: "p" }), "p")))],
  ["enable", (shell, { args }) => takeAsCommand(shell, anyOf(argumentsOf(readOptions(args, { letters: "f" }), "f")))],
  ...named("builtin command exec jobs", runAnother),
  ["type", (shell, { args }) => print(shell, valuesOf(joined(args), "cut"))],
  ...named("cd pushd popd", changeFolder),
  ...named("pwd dirs", (shell) => print(shell, shell.scalar("PWD"))),
  ...named("exit return break continue", leave),
]);

function read(shell: Shell, { args }: Invocation): void {
  const options = readOptions(args, { letters: "adinNptu" });
  const isCounted = argumentsOf(options, "dnN").length > 0;
  const line = partOf(inputOf(shell, options.given.get("u")), isCounted ? "rewritten" : "cut");
  const array = options.given.get("a")?.at(-1);
  if (array) fill(shell, array, line);
  else if (options.operands.length === 0) write(shell, { name: "REPLY", key: "0" }, line);
  // A bad option, which a value may be, leaves the variables as they were.
  const isCertain = args.every(({ text }) => constantOf(text) !== undefined);
  for (const name of options.operands) {
    if (isCertain) writeNamed(shell, name, line);
    else shell.perhaps(() => writeNamed(shell, name, line));
  }
}

function inputOf(shell: Shell, descriptor: Argument[] | undefined): Text {
  return input(shell, descriptor ? (constantOf(descriptor[0]?.text) ?? SOME_DESCRIPTOR) : "0");
}

function fill(shell: Shell, array: Argument, text: Text, append = false): void {
  for (const name of array.text.flatMap((form) => namesFor(shell, form))) {
    const target = { name, key: undefined, perhaps: name !== constantOf(array.text) };
    writeItems(shell, target, [{ text, many: true }], { append });
    if (append) write(shell, target, text);
  }
}

function mapfile(shell: Shell, { name, args }: Invocation): void {
  const { given, operands } = readOptions(args, { letters: "dnOsuCc" });
  const line = partOf(inputOf(shell, given.get("u")), given.has("d") ? "rewritten" : "cut");
  for (const callback of given.get("C") ?? []) {
    shell.perhaps(() => runAsScript(shell, concat(callback.text, [" 0 "], quote(valuesOf(line, "cut"))), `${name} -C`));
  }
  fill(shell, operands[0] ?? { text: ["MAPFILE"] }, line, given.has("O"));
}

function getopts(shell: Shell, { args: [, name, ...given] }: Invocation): void {
  const text = given.length > 0 ? anyOf(given) : elementOf(shell.get("@"), undefined);
  write(shell, { name: "OPTARG", key: "0" }, partOf(text, "rewritten"));
  if (name) shell.perhaps(() => writeNamed(shell, name, ANYTHING));
}

function set(shell: Shell, { args }: Invocation): void {
  if (args.length === 0) printVariables(shell, [...shell.state.keys()]);
  const rest = [...args];
  for (let option = constantOf(rest[0]?.text); option && /^[-+]/.test(option); option = constantOf(rest[0]?.text)) {
    rest.splice(0, option.endsWith("o") ? 2 : 1);
    if (option === "--" || (option === "-" && rest.length > 0)) {
      setParameters(shell, rest);
      return;
    }
  }
  if (rest.length === 0) return;
  if (constantOf(rest[0]?.text) !== undefined) setParameters(shell, rest);
  // The first word may turn out to be an option.
  else shell.perhaps(() => setParameters(shell, [{ text: anyOf(rest), many: true }]));
}

function shift(shell: Shell, { args }: Invocation): void {
  const items = itemsOf(shell.get("@"));
  const count = args.length === 0 ? 1 : Number(constantOf(args[0]?.text));
  // A count that is too large shifts nothing.
  const isCertain = count === 1 || count <= shell.get("@").length;
  setParameters(shell, isCertain ? withoutFirst(items, count) : [{ text: anyOf(items), many: true }]);
}

function unset(shell: Shell, { args }: Invocation): void {
  const { given, operands } = readOptions(args);
  if (given.has("f")) return;
  for (const { text, many } of operands) {
    if (many) expose(shell, partOf(text), "name");
    const targets = reference(shell, text);
    const isWhole = /^\w+$/.test(constantOf(text) ?? "");
    for (const { name, perhaps } of given.has("n") ? targets : targets.flatMap((target) => resolve(shell, target))) {
      const variable = shell.get(name);
      // Unsetting a caller's local uncovers the variable that it hid.
      const hidden = shell.calls[variable.scope - 1]?.hidden.get(name);
      const uncovered = variable.scope < shell.calls.length && hidden ? hidden : { ...UNSET, scope: variable.scope };
      if (isWhole && !perhaps) shell.set(name, uncovered);
      else if (text.every((form) => form.startsWith(name) && form !== name)) {
        // The elements after it move up in `"${name[@]}"`.
        const any = { text: elementOf(variable, undefined), many: true };
        if (!variable.attributes.includes("A")) shell.set(name, withItems({ ...variable, length: 0 }, [any]));
      } else if (shell.state.has(name)) shell.set(name, mergeVariables(variable, uncovered));
    }
  }
}

function wait(shell: Shell, { args }: Invocation): void {
  const { given, operands } = readOptions(args, { letters: "p" });
  for (const name of given.get("p") ?? []) writeNamed(shell, name, ANYTHING);
  if (operands[0] && !args.some(({ text }) => constantOf(text) === "--")) expose(shell, operands[0].text, "waitOption");
}

function calculate(shell: Shell, { args }: Invocation): void {
  for (const { text } of args) evaluate(shell, text, { written: true });
}

function test(shell: Shell, { name, args }: Invocation): Outcome {
  const operands = name === "[" ? args.slice(0, -1) : args;
  return testBuiltin(shell, operands, operands[0]?.word);
}

function source(shell: Shell, { name, args }: Invocation): void {
  const [file, ...given] = readOptions(args).operands;
  if (!file) return;
  shell.perhaps(() => {
    if (given.length > 0) setParameters(shell, given);
    runFile(shell, file.text, name);
  });
  shell.hasUnseenCode = true;
}

function trap(shell: Shell, { args }: Invocation): void {
  const [code, ...signals] = readOptions(args).operands;
  if (!code || (signals.length === 0 && !code.many)) return;
  const handler = (): void => runAsScript(shell, code.text, "trap");
  const key = `trap ${code.text}`;
  if (signals.some(({ text }) => /^(?:DEBUG|ERR|RETURN|)$/i.test(constantOf(text) ?? "")))
    shell.handlers.set(key, handler);
  else if (!shell.handlers.has(key)) {
    // A signal or the end may come at any point, so the code is followed once for all of them together.
    let passed = shell.state;
    shell.handlers.set(key, () => {
      passed = merge(passed, shell.state);
    });
    shell.endings.set(key, () => {
      shell.state = passed;
      handler();
    });
  }
  const isLast = signals.length > 0 && signals.every(({ text }) => /^(?:EXIT|0)$/i.test(constantOf(text) ?? ""));
  if (isLast) shell.apart(handler);
  else shell.perhaps(handler);
}

function alias(shell: Shell, { args }: Invocation): void {
  takeAsCode(shell, joined(args), "alias");
  for (const [, name = "", code = ""] of args.flatMap(({ text }) =>
    text.map((form) => /^([^=]+)=(.*)/s.exec(form) ?? []),
  )) {
    shell.aliases.add(name);
    shell.handlers.set(`alias ${code}`, () => runAsScript(shell, [code], "alias"));
  }
}

function complete(shell: Shell, { name, args }: Invocation): void {
  const options = readOptions(args, { letters: "oAGWFCXPSV" });
  const words = anyOf(argumentsOf(options, "W"));
  expose(shell, words, "expansion");
  const printed = either(expandAgain(shell, words), anyOf(argumentsOf(options, "PS")));
  const word = options.operands[0]?.text ?? [""];
  for (const { text } of argumentsOf(options, "C")) {
    shell.apart(() => runAsScript(shell, concat(text, [" compgen "], quote(valuesOf(word, "cut"))), `${name} -C`));
  }
  for (const { text } of argumentsOf(options, "F")) {
    takeAsCommand(shell, text);
    for (const callee of text) shell.perhaps(() => callFunction(shell, callee, [{ text: [name] }, { text: word }]));
  }
  if (!args.some(({ text }) => constantOf(text) === "--")) expose(shell, word, "compgenOption");
  print(shell, partOf(printed, "rewritten"));
}

function history(shell: Shell, { args }: Invocation): void {
  if (shell.words.has("fc")) takeAsCode(shell, joined(args), "fc");
  shell.setScalar("&history", either(shell.scalar("&history"), valuesOf(joined(args), "rewritten")));
  print(shell, shell.scalar("&history"));
}

function runAnother(shell: Shell, { name, args, environment }: Invocation): Outcome | undefined {
  const { given, operands } = readOptions(args, { letters: "a" });
  if (given.has("v") || given.has("V")) print(shell, valuesOf(joined(operands), "cut"));
  else if (name !== "jobs" || given.has("x"))
    return invoke(shell, operands, { environment, skipFunctions: name !== "jobs" });
  else expose(shell, anyOf(operands.slice(0, 1)), "jobsOption");
  return undefined;
}

function changeFolder(shell: Shell, { args }: Invocation): void {
  const folder = valuesOf(either(shell.scalar("PWD"), anyOf(args)), "cut");
  for (const name of ["PWD", "OLDPWD", "DIRSTACK"]) write(shell, { name, key: undefined }, folder);
  print(shell, folder);
}

function leave(shell: Shell, { name, args }: Invocation): void {
  const code = args.length === 0 ? undefined : Number(constantOf(args[0]?.text));
  const call = shell.calls.at(-1);
  runHandlers(shell);
  if (name === "return") {
    if (!call) return;
    const { yes, no } = call.returned;
    call.returned = {
      yes: code && code > 0 && code < 256 ? yes : merge(yes, shell.state),
      no: code === 0 ? no : merge(no, shell.state),
    };
  } else if (name !== "exit") {
    if (shell.loops.length === 0) return;
    const field = name === "break" ? "broken" : "continued";
    for (const loop of code === undefined ? shell.loops.slice(-1) : shell.loops)
      loop[field] = merge(loop[field], shell.state);
  }
  shell.state = UNREACHED;
}
