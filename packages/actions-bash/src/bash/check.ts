import type { ConfigProblem } from "@catalyst/definition";
import { PATH_PROTOCOLS } from "@catalyst/definition";
import type { MarkedScript, Slot } from "@catalyst/definition/kit";
import type { ParseError } from "unbash";
import { impossiblePlace } from "./bind.js";
import type { Place } from "./place.js";
import { Survey } from "./survey.js";

export function checkScript(script: MarkedScript): ConfigProblem[] {
  const { places, errors } = new Survey(script);
  const [error] = errors.sort((a, b) => a.pos - b.pos);
  // Raw text may complete the script in any way, so nothing can be said of its syntax.
  if (error) return script.hasRaw ? [] : [syntaxProblem(error, script)];
  return [...places]
    .sort(([a], [b]) => a.part - b.part)
    .flatMap(([slot, place]) => {
      const problem = problemOf(slot, place, script.hasRaw);
      return problem ? [{ ...problem, at: ["code"], part: slot.part }] : [];
    });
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
  if (!namesCommand) return undefined;
  return {
    code: "ValueAsCommand",
    severity: "warning",
    message: `${source} names the program to run, and is one word even if it holds spaces.`,
    guidance: "For a program with its arguments, use a list. To paste a whole command, write ${{ raw(…) }}.",
  };
}
