import type { ConfigProblem } from "@catalyst/definition";
import { PATH_PROTOCOLS } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import type { ParseError } from "unbash";
import { impossiblePlace } from "./bind.js";
import { followValues, type Hint } from "./flow/follow.js";
import type { Place } from "./place.js";
import { Survey } from "./survey.js";

/** `valued` names the entries of `env` that hold a placeholder. */
export function checkScript(script: MarkedScript, valued: string[]): ConfigProblem[] {
  const { places, errors } = new Survey(script);
  const [error] = errors.sort((a, b) => a.pos - b.pos);
  // Raw text may complete the script in any way, so nothing can be said of its syntax.
  if (error) return script.hasRaw ? [] : [syntaxProblem(error, script)];
  const { hints } = followValues(script, [
    ...script.slots.map(({ marker, source }) => ({ variable: marker, label: source })),
    ...valued.map((variable) => ({ variable, label: variable, fromEnv: true })),
  ]);
  const inScript = script.slots.flatMap((slot, index) => {
    const place = places.get(slot);
    const problem = place && problemOf(slot, place, hints.get(index), script.hasRaw);
    return problem ? [{ ...problem, at: ["code"], part: slot.part }] : [];
  });
  const inEnv = valued.flatMap((name, index) => {
    const hint = hints.get(script.slots.length + index);
    return hint ? [{ ...hintProblem(`The value in ${name}`, hint), at: ["env", name] }] : [];
  });
  return [...inScript, ...inEnv];
}

function syntaxProblem({ message, pos }: ParseError, script: MarkedScript): ConfigProblem {
  // Bash reads one command at a time: it never sees what follows an `exit`, and an alias can change the grammar.
  const mayRun = /^(?:exit\b|exec\s+[\w/"$.]{2})|\bexpand_aliases\b/m.test(script.text.slice(0, pos));
  const named = script
    .slotsIn(message)
    .reduce((text, { marker, source }) => text.replace(marker, () => source), message);
  return {
    code: "BashSyntaxError",
    severity: mayRun ? "warning" : "error",
    message: `The script is not valid bash: ${named}.`,
    guidance: "Look for a quote, a bracket or a block that is not closed.",
    at: ["code"],
    ...script.locate(pos),
    length: 1,
  };
}

function problemOf(
  slot: Slot,
  { impossible, evaluator, namesCommand }: Place,
  hint: Hint | undefined,
  unsure: boolean,
): ConfigProblem | undefined {
  const { source } = slot;
  if (impossible) return { ...impossiblePlace(slot, impossible), severity: unsure ? "warning" : "error" };
  if (PATH_PROTOCOLS.some((protocol) => source.replace(/^\{\{\s*/, "").startsWith(`${protocol}://`))) return undefined;
  if (evaluator) {
    return {
      code: "ValueRunAsCode",
      severity: "warning",
      message: `${source} is given to \`${evaluator}\`, which reads it as code.`,
      guidance: "Pass it as an argument, as in sh -c 'echo \"$1\"' sh {{name}}, or quote it with printf %q.",
    };
  }
  if (!namesCommand) return hint && hintProblem(source, hint);
  return {
    code: "ValueAsCommand",
    severity: "warning",
    message: `${source} names the program to run, and is one word even if it holds spaces.`,
    guidance: "For a program with its arguments, use a list. To paste a whole command, write ${{ raw(…) }}.",
  };
}

function hintProblem(source: string, { kind, taker }: Hint): ConfigProblem {
  const problems = {
    code: {
      code: "ValueRunAsCode",
      message: `${source} reaches ${taker.split(" ").length > 2 ? taker : `\`${taker}\``}, which reads it as code.`,
      guidance:
        "Keep it out of the code: pass it as an argument or in the environment, or quote it for a shell with printf %q.",
    },
    command: {
      code: "ValueAsCommand",
      message: `${source} comes to name a program or a script that is run.`,
      guidance: "Choose among the commands that you allow, with `case`.",
    },
    unfollowed: {
      code: "ValueNotFollowed",
      message: `${source} cannot be followed on its way to ${taker}, where bash may run a command that it holds.`,
      guidance: "Test the text first, as in [[ $n =~ ^[0-9]+$ ]] || exit 1, or compare numbers with [ … ].",
    },
  };
  return { ...problems[kind], severity: "warning", hint: true };
}
