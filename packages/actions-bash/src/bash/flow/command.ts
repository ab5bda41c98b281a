import type { Command, Word } from "unbash";
import { assign, type Expanded, expandAssignment } from "./assignments.js";
import { BUILTINS } from "./builtins.js";
import { takeAsCommand } from "./code.js";
import { variableIn } from "./conditions.js";
import { expandToArguments } from "./expand.js";
import { reference } from "./names.js";
import { runProgram } from "./programs.js";
import type { Call, Outcome, Shell } from "./shell.js";
import { input, open, print, redirected } from "./streams.js";
import { type Argument, after, anyOf, concat, either, joined, marksIn, type Text } from "./text.js";
import { mergeVariables, type State, UNREACHED, UNSET, withElement, withItems } from "./variables.js";
import { mergeOutcomes, run } from "./walk.js";

export interface CommandArgument extends Argument {
  /** The word that gave it, if it gave no other. */
  word?: Word;
  /** Set for `name=value` after `declare` and its kin. */
  assignment?: Expanded;
}

export interface Invocation {
  name: string;
  args: readonly CommandArgument[];
  /** What the command's own assignments put in its environment. */
  environment: Text;
}

export function runCommand(shell: Shell, node: Command): Outcome {
  shell.countCommand();
  const args = [...(node.name ? [node.name] : []), ...node.args].flatMap((item): CommandArgument[] => {
    if (item.type === "Assignment") {
      const assignment = expandAssignment(shell, item);
      return [{ text: concat([`${item.name}=`], assignment.text), assignment }];
    }
    // The parser takes the `{name[index]}` of a redirection for a word.
    const descriptor = node.redirects.some(({ pos }) => pos === item.end) && /^\{(\w+\[.*\])\}$/s.exec(item.text);
    if (descriptor) reference(shell, [descriptor[1] as string]);
    const markBrackets = node.name?.text === "unset" && /^\w+\["[^"]*"\]$/.test(item.text);
    const expanded = expandToArguments(shell, item, { markBrackets });
    return expanded.length === 1 ? [{ ...(expanded[0] as Argument), word: item }] : expanded;
  });

  const before = shell.state;
  const assignments = node.prefix.flatMap((item) => {
    if (item.type !== "Assignment") return [];
    const expanded = expandAssignment(shell, item);
    assign(shell, expanded);
    return [expanded];
  });
  const assigned = shell.state;
  let outcome: Outcome;
  if (node.name?.text === "exec" && args.length === 1) {
    for (const redirect of node.redirects) open(shell, redirect);
    outcome = shell.eitherWay;
  } else {
    outcome = redirected(shell, node.redirects, () => {
      // As in `$(< file)`.
      if (!node.name && assignments.length === 0) print(shell, input(shell));
      shell.command = node;
      return invoke(shell, args, { environment: anyOf(assignments) });
    });
  }

  return mapOutcome(outcome, (state) => {
    shell.state = state;
    for (const { name } of node.name ? assignments.map((each) => each.node) : []) {
      const old = before.get(name) ?? UNSET;
      // In POSIX mode an assignment before a special builtin stays.
      const isOver = shell.get(name) === assigned.get(name) && !shell.words.has("posix");
      shell.set(name, isOver ? old : mergeVariables(old, shell.get(name)));
    }
    shell.setScalar("_", after("copied", args.at(-1)?.many ? anyOf(args) : (args.at(-1)?.text ?? [""])));
    runHandlers(shell);
    return shell.state;
  });
}

function mapOutcome({ yes, no }: Outcome, change: (state: State) => State): Outcome {
  const succeeded = yes === UNREACHED ? yes : change(yes);
  return { yes: succeeded, no: no === yes ? succeeded : no === UNREACHED ? no : change(no) };
}

export function runHandlers(shell: Shell): void {
  shell.within("handlers", () => {
    for (const handler of [...shell.handlers.values()]) shell.perhaps(handler);
  });
}

interface Lookup {
  environment?: Text;
  /** Set after `command`, `builtin` and the like, which pass over the script's functions. */
  skipFunctions?: boolean;
}

/** Follows the function, builtin or program that the first of `args` names. */
export function invoke(shell: Shell, [first, ...args]: readonly CommandArgument[], lookup: Lookup = {}): Outcome {
  if (!first) return shell.eitherWay;
  const { environment = [], skipFunctions } = lookup;
  takeAsCommand(shell, first.text);
  const start = shell.state;
  const outcomes = first.text.map((form) => {
    shell.state = start;
    const [name = "", ...more] = first.many ? form.trim().split(/\s+/) : [form];
    const all = [...more.map((word) => ({ text: [word] })), ...args];
    if (shell.aliases.has(name)) shell.hint(joined(all), { kind: "unfollowed", taker: `the alias \`${name}\`` });
    if (name === "" && first.many) return invoke(shell, all, lookup);
    if (!skipFunctions && shell.functions.has(name)) return callFunction(shell, name, all);
    const builtin = BUILTINS.get(name);
    if (builtin) return builtin(shell, { name, args: all, environment }) ?? shell.eitherWay;
    shell.apart(() => runProgram(shell, { name, args: all, environment }));
    if (shell.functions.has("command_not_found_handle")) {
      shell.apart(() => callFunction(shell, "command_not_found_handle", [first, ...args]));
    }
    return shell.eitherWay;
  });
  // A word that gives nothing leaves the next one to be the command.
  if (first.many && args.length > 0 && first.text.every((form) => marksIn([form]).length === 0)) {
    shell.state = start;
    if (BUILTINS.has(args[0]?.text[0] ?? "")) outcomes.push(invoke(shell, args, lookup));
  }
  return mergeOutcomes(outcomes);
}

export function setParameters(shell: Shell, args: readonly Argument[]): void {
  const call = shell.calls.at(-1);
  if (call) call.hasMovedParameters = true;
  giveParameters(shell, args);
}

function giveParameters(shell: Shell, args: readonly Argument[]): void {
  shell.set(
    "@",
    withItems(
      UNSET,
      args.map(({ text, many }) => ({ text: after("copied", text), many })),
    ),
  );
}

export function callFunction(shell: Shell, name: string, given: readonly CommandArgument[]): Outcome {
  const depth = shell.calls.filter((call) => call.name === name).length;
  if (depth > 2) return shell.eitherWay;
  const parameters = shell.get("@");
  // The last call that is followed stands for all deeper ones, where any argument may have come to any place.
  giveParameters(shell, depth === 2 ? [{ text: either(anyOf(given), parameters.rest ?? []), many: true }] : given);
  const call: Call = { name, hidden: new Map(), returned: { yes: UNREACHED, no: UNREACHED } };
  const { state: start, loops } = shell;
  shell.calls.push(call);
  shell.loops = [];
  const outcomes = [...(shell.functions.get(name) ?? [])].map((body) => {
    shell.state = start;
    return run(shell, body);
  });
  const scope = shell.calls.length;
  shell.calls.pop();
  shell.loops = loops;
  return mapOutcome(mergeOutcomes([...outcomes, call.returned]), (state) => {
    const restored = new Map(state).set("@", parameters);
    for (const [local, hidden] of call.hidden) {
      const variable = state.get(local) ?? UNSET;
      restored.set(local, variable.scope === scope ? hidden : mergeVariables(hidden, variable));
    }
    // What the function found out about an argument holds for the variable that gave it, as after `is_number "$n"`.
    for (const [index, { word }] of call.hasMovedParameters || given.some(({ many }) => many) ? [] : given.entries()) {
      const holder = variableIn(word) ?? "";
      const variable = restored.get(holder);
      const tested = state.get("@")?.cells.get(String(index));
      if (!variable || !tested || variable !== start.get(holder) || variable.attributes.includes("n")) continue;
      if (marksIn(tested).join() !== marksIn(start.get("@")?.cells.get(String(index)) ?? []).join()) {
        restored.set(holder, withElement(variable, "0", tested));
      }
    }
    // A `return` leaves the redirections around it without closing them.
    for (const [key, variable] of start) if (/^&[01]$/.test(key)) restored.set(key, variable);
    return restored;
  });
}
