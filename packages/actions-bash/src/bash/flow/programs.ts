import { runAsScript, takeAsCode } from "./code.js";
import { type Invocation, invoke } from "./command.js";
import { printVariables } from "./declare.js";
import { runInterpreter, SHELL } from "./interpreters.js";
import { namesFor, write } from "./names.js";
import { argumentsOf, readOptions } from "./options.js";
import { outputOf } from "./output.js";
import type { Shell } from "./shell.js";
import { input, print, readFile, writeFile } from "./streams.js";
import {
  type Argument,
  after,
  anyOf,
  constantOf,
  either,
  hasValue,
  joined,
  partOf,
  type Text,
  valuesOf,
} from "./text.js";

/** A program that runs the command in its operands: its letters that take an argument, and the operands of its own. */
const WRAPPERS = new Map<string, [letters: string, operands: number]>([
  ["sudo", ["CDghpRrtTUu", 0]],
  ["doas", ["Cu", 0]],
  ["env", ["uCS", 0]],
  ["nice", ["n", 0]],
  ["ionice", ["cn", 0]],
  ["nohup", ["", 0]],
  ["setsid", ["", 0]],
  ["stdbuf", ["ioe", 0]],
  ["time", ["fo", 0]],
  ["busybox", ["", 0]],
  ["sshpass", ["pfd", 0]],
  ["timeout", ["ks", 1]],
  ["chroot", ["", 1]],
  ["flock", ["wE", 1]],
]);
const LONG_OPTIONS = [
  "user",
  "group",
  "chdir",
  "unset",
  "signal",
  "kill-after",
  "adjustment",
  "timeout",
  "split-string",
];

/** Their own options are too many to know, so an interpreter is looked for among all their arguments. */
const LAUNCHERS = /^(?:docker|podman|kubectl|oc|npx|pnpm|yarn|uv|poetry|pipenv|bundle|conda|nix|mise|asdf|direnv)$/;
const LAUNCHED = /^(?:node|python[\d.]*|perl|ruby|php|psql|mysql|sqlite3|tsx|awk|sed)$/;

/** For each program, the words after which comes a command for a shell. */
const COMMAND_AFTER = new Map([
  ...["su", "runuser", "script", "flock", "sg"].map((name) => [name, /^(?:-\w*c|--command)$/] as const),
  ["npx", /^(?:-c|--call)$/],
  ["nix-shell", /^--(?:run|command)$/],
  ["git", /^(?:--exec|foreach|--(?:tree|index|msg|env|commit)-filter|--(?:upload|receive)-pack)$/],
  ["rsync", /^(?:-e|--rsh|--rsync-path)$/],
  ["tar", /^--(?:to-command|use-compress-program)$/],
]);

/** Follows a program outside the shell: what it takes as code, what it runs in turn, and what it prints. */
export function runProgram(shell: Shell, { name: path, args, environment }: Invocation): void {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const invocation = { name, args, environment };
  // The script may have written this program.
  if (name !== path && constantOf([name])) takeAsCode(shell, readFile(shell, [path]), "a script that this one writes");
  followCommandOptions(shell, invocation);

  if (WRAPPERS.has(name)) unwrap(shell, invocation);
  else if (name === "xargs") xargs(shell, invocation);
  else if (name === "watch") runAsScript(shell, joined(readOptions(args, { letters: "n" }).operands), name);
  else if (name === "parallel") {
    const end = args.findIndex(({ text }) => text[0]?.startsWith(":::"));
    const { operands } = readOptions(end < 0 ? args : args.slice(0, end), { letters: "jnNPSI" });
    takeAsCode(shell, operands.length > 0 ? joined(operands) : either(joined(args), input(shell)), name);
  } else {
    const output = outputOf(shell, invocation);
    if (name === "find") find(shell, args);
    else if (!runInterpreterApart(shell, invocation)) launch(shell, invocation);
    if (name === "tee") for (const { text } of args) writeFile(shell, text, input(shell));
    if (/^(?:cp|mv|ln|install)$/.test(name) && args.length > 1) {
      const copied = either(...args.slice(0, -1).map(({ text }) => readFile(shell, text)));
      if (hasValue(copied)) writeFile(shell, anyOf(args.slice(-1)), copied);
    }
    // What a shell prints has been followed with its script.
    print(shell, SHELL.test(name) ? valuesOf(joined(args), "argument") : output);
  }
}

function runInterpreterApart(shell: Shell, invocation: Invocation): boolean {
  let isInterpreter = false;
  shell.apart(() => {
    isInterpreter = runInterpreter(shell, invocation);
  });
  return isInterpreter;
}

function followCommandOptions(shell: Shell, { name, args }: Invocation): void {
  const pattern = COMMAND_AFTER.get(name);
  for (const [index, { text }] of pattern ? args.entries() : []) {
    const [, option = "", attached] = /^([\w-]+)(?:=(.*))?$/s.exec(text[0] ?? "") ?? [];
    const code = attached === undefined ? args[index + 1]?.text : [attached];
    if (code && pattern?.test(option)) shell.apart(() => runAsScript(shell, code, `${name} ${option}`));
  }
}

function unwrap(shell: Shell, { name, args, environment }: Invocation): void {
  const [letters, count] = WRAPPERS.get(name) as [string, number];
  const options = readOptions(args, { letters, long: LONG_OPTIONS });
  takeAsCode(shell, joined(argumentsOf(options, name === "env" ? ["S", "split-string"] : [])), "env -S");
  const command = options.operands.slice(count);
  let given = environment;
  while (command[0]?.text.every((form) => form.includes("="))) {
    for (const form of (command.shift() as Argument).text) {
      const value = after("copied", [form.slice(form.indexOf("=") + 1)]);
      const head = form.slice(0, form.indexOf("="));
      if (head.startsWith("BASH_FUNC_")) takeAsCode(shell, value, "env");
      const text = hasValue([head]) ? either(value, valuesOf([head], "cut")) : value;
      for (const variable of namesFor(shell, head))
        write(shell, { name: variable, key: "0", perhaps: variable !== head }, text);
      given = either(given, value);
    }
  }
  if (command.length > 0) invoke(shell, command, { environment: given, skipFunctions: true });
  else if (name === "env") printVariables(shell, [...shell.state.keys()]);
  else if (options.given.has("s") || options.given.has("i")) runAsScript(shell, input(shell), name);
}

function xargs(shell: Shell, { args, environment }: Invocation): void {
  const { given, operands } = readOptions(args, { letters: "adEILnPs", long: ["max-args", "max-procs", "delimiter"] });
  const file = given.get("a")?.[0];
  const items = valuesOf(file ? readFile(shell, file.text) : input(shell), "rewritten");
  const command = operands.length > 0 ? operands : [{ text: ["echo"] }];
  const replaces = given.has("I") || given.has("i") || given.has("replace");
  const placeholder = constantOf((given.get("I") ?? given.get("replace"))?.[0]?.text) ?? "{}";
  shell.setScalar("&0", []);
  const all = replaces ? replaced(command, placeholder, items) : [...command, { text: items, many: true }];
  invoke(shell, all, { environment, skipFunctions: true });
}

function find(shell: Shell, args: readonly Argument[]): void {
  const words = args.map(({ text }) => constantOf(text) ?? "");
  const folders = args.slice(
    0,
    Math.max(
      0,
      words.findIndex((word) => word.startsWith("-")),
    ),
  );
  for (const [index, word] of words.entries()) {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(word)) continue;
    const end = words.findIndex((other, position) => position > index && (other === ";" || other === "+"));
    const command = replaced(
      args.slice(index + 1, end < 0 ? undefined : end),
      "{}",
      valuesOf(partOf(joined(folders)), "cut"),
    );
    shell.apart(() => invoke(shell, command, { skipFunctions: true }));
  }
}

function replaced(args: readonly Argument[], placeholder: string, [item = ""]: Text): Argument[] {
  return args.map(({ text, many }) => ({ text: text.map((form) => form.replaceAll(placeholder, item)), many }));
}

/** Any program may start a shell, as `docker exec web sh -c …` does. */
function launch(shell: Shell, { name, args, environment }: Invocation): void {
  const words = args.map(({ text }) => constantOf(text)?.replace(/^.*\//, "") ?? "");
  const isLauncher = LAUNCHERS.test(name);
  const start = words.findLastIndex((word, index) =>
    SHELL.test(word)
      ? isLauncher || /^-[a-z]*c[a-z]*$/.test(words[index + 1] ?? "")
      : isLauncher && LAUNCHED.test(word),
  );
  if (start >= 0)
    runInterpreterApart(shell, { name: words[start] as string, args: args.slice(start + 1), environment });
}
