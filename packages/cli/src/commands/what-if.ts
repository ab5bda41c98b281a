import { type LoadedPlaybook, textOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { type SupposedStep, whatIf } from "@catalyst/testing/internal";
import type { Catalyst } from "../compose/catalyst.js";
import { createWorkbench } from "../compose/workbench.js";
import { formatError, indent } from "../terminal/format.js";
import { printable, stdout } from "../terminal/io.js";

const LINES_SHOWN = 4;
const WIDTH = 160;
const UNDECIDED_BY: Record<string, string> = {
  when: "runs only if",
  condition: "the branch depends on",
  list: "once for each item of",
  until: "repeats until",
  config: "cannot be followed without a result",
};

export async function showWhatIf(
  catalyst: Catalyst,
  loaded: LoadedPlaybook,
  inputs: Record<string, unknown>,
  { json, verbose }: { json?: boolean; verbose?: number },
): Promise<number> {
  const { steps, handlers, outputs, error } = await whatIf(createWorkbench(catalyst), loaded, inputs);
  const { colors } = stdout;
  if (json) {
    stdout.json({ runId: null, status: error ? "failed" : "completed", outputs, error, waiting: [], steps, handlers });
    return error ? 1 : 0;
  }
  stdout.line(
    `If ${colors.bold(printable(loaded.playbook.name))} ran and every effect succeeded ${colors.dim("(⟨…⟩ is not known until then)")}:\n`,
  );
  for (const step of steps) stdout.line(indent(linesOf(step, !!verbose).join("\n"), "  ".repeat(step.depth + 1)));
  for (const label of handlers) stdout.line(colors.dim(`  after a failure: ${printable(label)}`));

  const touched = new Map<string, number>();
  for (const { touches } of steps) if (touches) touched.set(touches, (touched.get(touches) ?? 0) + 1);
  if (touched.size > 0) stdout.line("\nIn all, it:");
  for (const [what, count] of [...touched].sort())
    stdout.line(`  ${printable(what)}${count > 1 ? colors.dim(` (${count} steps)`) : ""}`);
  if (Object.keys(outputs).length > 0) stdout.line(`\nOutputs:\n${indent(fieldsOf(outputs, !!verbose).join("\n"))}`);
  if (error)
    stdout.line(`\nIt would fail at ${printable(error.step ?? "its end")}:\n${indent(formatError(error, colors))}`);
  stdout.line("\nNothing was run or changed.");
  return error ? 1 : 0;
}

function linesOf(
  { path, action, name, runs, config, touches, undecided, handlers = [] }: SupposedStep,
  whole: boolean,
): string[] {
  const { colors } = stdout;
  const [, place] = /(?:^|\/)(\d+|then|else|finally|gates)\/[^/]+$/.exec(path) ?? [];
  const title = `${place ? colors.dim(`${place}/`) : ""}${name ? `${colors.bold(printable(name))} ` : ""}${name ? colors.dim(action) : colors.bold(action)}`;
  if (runs === "no") return [`- ${title} ${colors.dim("is skipped")}`];
  const shown = isRecord(config) ? config : { value: config };
  const decided = Object.entries(shown).filter(([key]) => !undecided || !["condition", "in", "until"].includes(key));
  return [
    `${runs === "maybe" ? colors.yellow("?") : "•"} ${title}${touches ? `  ${colors.cyan(printable(touches))}` : ""}`,
    ...(undecided
      ? [`    ${colors.yellow(printable(`${UNDECIDED_BY[undecided.by]} ${textOf(undecided.on)}`.trim()))}`]
      : []),
    ...fieldsOf(Object.fromEntries(decided.filter(([key]) => key !== "catch")), whole).map((line) =>
      colors.dim(`    ${line}`),
    ),
    ...handlers.map((label) => colors.dim(`    after a failure: ${printable(label)}`)),
  ];
}

function fieldsOf(fields: Record<string, unknown>, whole: boolean): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const text = printable(textOf(value)).trim();
    if (text === "" || text === "[]") return [];
    const all = text.split("\n").map((line) => (whole || line.length <= WIDTH ? line : `${line.slice(0, WIDTH)}…`));
    const lines =
      whole || all.length <= LINES_SHOWN + 1
        ? all
        : [...all.slice(0, LINES_SHOWN), `… ${all.length - LINES_SHOWN} more lines; -v shows them`];
    return lines.length === 1
      ? `${printable(key)}: ${lines[0]}`
      : [`${printable(key)}:`, ...lines.map((line) => `  ${line}`)];
  });
}
