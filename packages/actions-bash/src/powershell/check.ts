import type { ConfigProblem } from "@catalyst/definition";
import type { MarkedScript } from "@catalyst/definition/kit";

/** PowerShell never reads text as code of its own accord, so only the commands that do need to be looked for. */
const EVALUATOR = /\b(?:Invoke-Expression|iex|ssh)\b|\bscriptblock\]::Create\b|\b(?:ba)?sh -c\b/i;
/** These take the rest of the line as code. */
const TAKES_REST =
  /\bAdd-Type\b(?!.* -(?:Path|AssemblyName)\b)|\b(?:pwsh|powershell)(?:\.exe)?\b.* -c(?:ommand)?\b|\bcmd(?:\.exe)? \/c\b/i;
/** These take the next word or string, which is the second group. */
const TAKES_NEXT =
  /\b(ExpandString|InvokeScript|NewScriptBlock|node (?:-e|-p|--eval)|python[\d.]* -c|(?:perl|ruby) -\w*e)\b[\s(]*("(?:`.|[^"])*"|'[^']*'|[^\s)]+)/gi;
/** This takes what is piped to it. */
const TAKES_INPUT = /\|\s*((?:ba)?sh|pwsh|node|python[\d.]*)(?: -)?\s*$/i;
const ASSIGNMENT = /\$\{?(?:\w+:)?(\w+)\}?\s*(?:\+?=|\bin\b)([^;]*)/gi;

/** Goes by lines and names, since only PowerShell can parse PowerShell. */
export function evaluatedValues({ text, slots }: MarkedScript): ConfigProblem[] {
  const lines = text.split("\n").filter((line) => !line.trimStart().startsWith("#"));
  return slots.flatMap(({ source, marker, part }): ConfigProblem[] => {
    const guidance = "Call the command directly, with the value as an argument.";
    const problem = { code: "ValueRunAsCode", severity: "warning", guidance, at: ["code"], part } as const;
    const direct = EVALUATOR.exec(lines.find((line) => line.includes(marker)) ?? "")?.[0];
    if (direct) {
      return [
        { ...problem, message: `${source} is on a line with \`${direct}\`, which reads what it is given as code.` },
      ];
    }
    const holds = holdersOf(marker, text);
    const taker = lines.map((line) => takerIn(line, holds)).find(Boolean);
    return taker
      ? [{ ...problem, hint: true, message: `${source} reaches \`${taker}\`, which reads it as code.` }]
      : [];
  });
}

/** A pattern for the marker and for each variable that is made from it. */
function holdersOf(marker: string, text: string): RegExp {
  // A here-string becomes part of the line that it begins on.
  const lines = text.replace(/@(["'])\r?\n.*?\n\1@/gs, (all) => all.replace(/[\n;]/g, " ")).split("\n");
  const assignments = lines.flatMap((line) => [...line.matchAll(ASSIGNMENT)]);
  const names = new Set<string>();
  let holds = new RegExp(marker);
  for (let count = -1; count < names.size; ) {
    count = names.size;
    for (const [, name = "", value = ""] of assignments) if (holds.test(value)) names.add(name);
    holds = new RegExp([marker, ...[...names].map((name) => `\\$\\{?(?:\\w+:)?${name}\\b`)].join("|"), "i");
  }
  return holds;
}

function takerIn(line: string, holds: RegExp): string | undefined {
  for (const statement of line.match(/(?:"(?:`.|[^"])*"|'[^']*'|[^;])+/g) ?? []) {
    if (!holds.test(statement)) continue;
    const taker =
      EVALUATOR.exec(statement)?.[0] ??
      TAKES_REST.exec(statement)?.[0].split(" ")[0] ??
      TAKES_INPUT.exec(statement)?.[1] ??
      [...statement.matchAll(TAKES_NEXT)].find(([, , code = ""]) => holds.test(code))?.[1];
    if (taker) return taker;
  }
  return undefined;
}
