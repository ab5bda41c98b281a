import type { ArithmeticExpression, Case, Coproc, For, If, Pipeline, Select, SyntaxNode } from "unbash";
import { asAssigned } from "./assignments.js";
import { runCommand } from "./command.js";
import { chain, matchGlob, test } from "./conditions.js";
import { calculate, expand, expandToArguments } from "./expand.js";
import { reference, write } from "./names.js";
import type { Outcome, Shell } from "./shell.js";
import { input, pipe, readLater, redirected, SOME_DESCRIPTOR } from "./streams.js";
import { anyOf, either, marksIn, partOf } from "./text.js";
import { fingerprint, itemsOf, merge, type State, UNREACHED } from "./variables.js";

/** Follows every path through `node`, and leaves the shell in the state where they meet. */
export function run(shell: Shell, node: SyntaxNode): Outcome {
  if (shell.state === UNREACHED) return shell.eitherWay;
  const outcome = follow(shell, node);
  shell.state = merge(outcome.yes, outcome.no);
  return outcome;
}

function follow(shell: Shell, node: SyntaxNode): Outcome {
  switch (node.type) {
    case "Script":
    case "CompoundList": {
      let outcome = shell.eitherWay;
      for (const statement of node.commands) {
        // After an error in an expansion, bash goes on with the script's next command.
        if (node.type === "Script" && statement !== node.commands[0]) shell.state = merge(shell.state, shell.aborted);
        if (node.type === "Script" && shell.evaluating.size === 0) shell.aborted = UNREACHED;
        outcome = run(shell, statement);
      }
      return outcome;
    }
    case "Statement":
      if (!node.background) return run(shell, node.command);
      shell.apart(() => run(shell, node.command));
      break;
    case "AndOr":
      return chain(
        shell,
        node.commands.map((command) => () => run(shell, command)),
        (index) => node.operators[index],
      );
    case "Pipeline":
      return pipeline(shell, node);
    case "Command":
      return runCommand(shell, node);
    case "Redirected":
      return redirected(shell, node.redirects, () => run(shell, node.command));
    case "BraceGroup":
      return run(shell, node.body);
    case "Subshell":
      shell.apart(() => run(shell, node.body));
      break;
    case "Function":
      shell.functions.set(node.name.value, (shell.functions.get(node.name.value) ?? new Set()).add(node.body));
      break;
    case "If":
      return branch(shell, node);
    case "Case":
      return choose(shell, node);
    case "While":
      loop(shell, node.body, () => {
        const { yes, no } = run(shell, node.clause);
        return node.kind === "while" ? { yes, no } : { yes: no, no: yes };
      });
      break;
    case "For":
    case "Select":
      each(shell, node);
      break;
    case "ArithmeticFor":
      calculate(shell, sourceOf(node.initialize));
      loop(shell, node.body, () => {
        for (const expression of [node.test, node.update]) shell.perhaps(() => calculate(shell, sourceOf(expression)));
        return shell.eitherWay;
      });
      break;
    case "ArithmeticCommand":
      calculate(shell, node.body);
      break;
    case "TestCommand":
      return test(shell, node.expression);
    case "Coproc":
      coprocess(shell, node);
      break;
  }
  return shell.eitherWay;
}

function pipeline(shell: Shell, { commands, prefixes }: Pipeline): Outcome {
  let outcome = shell.eitherWay;
  let previous: string | undefined;
  for (const command of commands) {
    const next = command === commands.at(-1) ? undefined : pipe(shell, command);
    const stage = (): void => {
      if (previous) shell.setScalar("&0", [previous]);
      if (next) shell.setScalar("&1", [next]);
      run(shell, command);
    };
    if (commands.length === 1) outcome = run(shell, command);
    else {
      if (!next && shell.words.has("lastpipe")) shell.perhaps(stage);
      else shell.apart(stage);
      outcome = shell.eitherWay;
    }
    previous = next;
  }
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return isNegated ? { yes: outcome.no, no: outcome.yes } : outcome;
}

function coprocess(shell: Shell, node: Coproc): void {
  // One pipe stands for both directions.
  const name = pipe(shell, node);
  shell.setScalar(`&${SOME_DESCRIPTOR}`, either(shell.scalar(`&${SOME_DESCRIPTOR}`), [name]));
  readLater(shell, name, () => {
    shell.setScalar("&1", [name]);
    run(shell, node.body);
  });
}

export function mergeOutcomes(outcomes: readonly Outcome[]): Outcome {
  const yes = merge(...outcomes.map((outcome) => outcome.yes));
  return { yes, no: outcomes.every((each) => each.yes === each.no) ? yes : merge(...outcomes.map(({ no }) => no)) };
}

function branch(shell: Shell, node: If): Outcome {
  const outcomes: Outcome[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const { yes, no } = run(shell, clause);
    shell.state = yes;
    outcomes.push(run(shell, then));
    shell.state = no;
  }
  return mergeOutcomes([...outcomes, node.else ? run(shell, node.else) : shell.eitherWay]);
}

function choose(shell: Shell, { word, items }: Case): Outcome {
  const subject = { word, text: expand(shell, word) };
  const outcomes: Outcome[] = [];
  let fallen: State = UNREACHED;
  for (const { pattern, body, terminator } of items) {
    let entered = fallen;
    for (const alternative of pattern) {
      const { yes, no } = matchGlob(shell, subject, alternative);
      entered = merge(entered, yes);
      shell.state = alternative.text === "*" ? UNREACHED : no;
    }
    const unmatched = shell.state;
    shell.state = entered;
    outcomes.push(run(shell, body));
    fallen = terminator === ";&" ? shell.state : UNREACHED;
    shell.state = terminator === ";;&" ? merge(unmatched, shell.state) : unmatched;
  }
  return mergeOutcomes([...outcomes, shell.eitherWay]);
}

function each(shell: Shell, { type, name, wordlist, body }: For | Select): void {
  const items = wordlist?.flatMap((word) => expandToArguments(shell, word)) ?? itemsOf(shell.get("@"));
  const text = asAssigned(anyOf(items));
  loop(shell, body, () => {
    const no = shell.state;
    if (type === "Select") write(shell, { name: "REPLY", key: "0" }, partOf(input(shell)));
    // A loop points a nameref at each word in turn.
    if (shell.get(name.value).attributes.includes("n")) {
      reference(shell, text);
      shell.setScalar(name.value, text);
    } else write(shell, { name: name.value, key: "0" }, text);
    return { yes: shell.state, no };
  });
}

/** Goes round until no value reaches a new place. */
function loop(shell: Shell, body: SyntaxNode, enter: () => Outcome): void {
  const exits = { broken: UNREACHED, continued: UNREACHED };
  shell.loops.push(exits);
  let before = "";
  for (let now = progressOf(shell); now !== before; now = progressOf(shell)) {
    before = now;
    const start = shell.state;
    shell.countCommand();
    const { yes, no } = enter();
    exits.broken = merge(exits.broken, no);
    shell.state = yes;
    run(shell, body);
    shell.state = merge(start, shell.state, exits.continued);
  }
  shell.loops.pop();
  shell.state = exits.broken;
}

function progressOf(shell: Shell): string {
  const files = [...shell.files].filter(([name]) => name.startsWith("file"));
  return `${fingerprint(shell.state)};${files.map(([name, text]) => name + marksIn(text).sort()).sort()}`;
}

function sourceOf(node: ArithmeticExpression | undefined): string {
  switch (node?.type) {
    case "ArithmeticBinary":
      return `${sourceOf(node.left)} ${node.operator} ${sourceOf(node.right)}`;
    case "ArithmeticUnary":
      return `${node.operator} ${sourceOf(node.operand)}`;
    case "ArithmeticTernary":
      return `${sourceOf(node.test)} ? ${sourceOf(node.consequent)} : ${sourceOf(node.alternate)}`;
    case "ArithmeticGroup":
      return `(${sourceOf(node.expression)})`;
    case "ArithmeticWord":
      return node.parts?.map(({ text }) => text).join("") ?? node.value;
    default:
      return node?.text ?? "";
  }
}
