import { shellWord, stringifyJson } from "@catalyst/definition/kit";
import { gatesOf, kindOf } from "../gates/list.js";
import { type GuidedStep, type Item, linesOf, render } from "../playbook.js";
import { conditionOf, type RunState, unfinishedBefore, variablesOf } from "../state/state.js";

/** How the reader of a prompt sees the run. */
export interface Reader {
  /** The run directory, as a path that holds where the reader works. */
  directory: string;
  /** The command line up to its last flags. Absent for an agent of our own, whose steps we complete. */
  command?: string;
}

const RULES = [
  "Do only the listed actions, and write only this step's own files.",
  "Do not guess. Cite a source for every fact, and mark what you cannot confirm as 要確認, with the question.",
  "Keep every chapter of a template. Write 不適用/無 in one that does not apply.",
  "Keep secrets out of every file, and open no pull request without the user's approval.",
];

export function stepPrompt(run: RunState, step: GuidedStep, reader: Reader): string {
  return [stepPart(run, step, reader), ...sharedParts(run, reader)].join("\n\n");
}

/** One prompt for the lead of a team of agents. */
export function dispatchPrompt(run: RunState, steps: GuidedStep[], reader: Reader, claimed: boolean): string {
  return [
    `# Agent Teams dispatch: ${run.playbook.name}`,
    "These steps do not depend on each other. Give each to a teammate of its own, together with the rules at the end. No two may edit one file, and none may edit EvidenceRegistry.md or DecisionLog.md unless it is among their outputs.",
    ...(claimed
      ? []
      : [`They are not taken yet. Take them first: ${reader.command} --ready --claim --max-parallel ${steps.length}`]),
    ...steps.map((step) => stepPart(run, step, reader)),
    ...sharedParts(run, reader),
  ].join("\n\n");
}

function stepPart(run: RunState, step: GuidedStep, { directory, command }: Reader): string {
  const fill = (text: string): string => render(text, variablesOf(run, directory));
  const list = (title: string, items: Item[], mark = "-"): string | false =>
    items.length > 0 &&
    [`${title}:`, ...linesOf(items).map(({ text, depth }) => `${"  ".repeat(depth + 1)}${mark} ${fill(text)}`)].join(
      "\n",
    );
  const id = shellWord(step.id);
  const gates = gatesOf(step, run.playbook).map((gate) => kindOf(gate).join(": "));
  const before = unfinishedBefore(run, step);
  return [
    [`## STEP: ${step.id}`, `Goal: ${fill(step.goal)}`, step.routing && `Routing: ${fill(step.routing)}`]
      .filter(Boolean)
      .join("\n"),
    before.length > 0 && `It cannot be completed before: ${before.join(", ")}`,
    conditionOf(run, step) === undefined &&
      `要確認: Settle this first, and ask the user if you must. Does this hold? ${step.condition}\nIf it does not: ${command} --skip ${id} --note WHY`,
    list("Inputs", step.inputs),
    list("Actions", step.actions, "□"),
    list(`Expected Outputs, under ${directory}/`, step.outputs),
    list("Exit Criteria", step.exit_criteria, "[ ]"),
    list("Validation Gates", gates),
    `Write facts to ${directory}/evidence/${step.id}.md, and decisions and questions to ${directory}/decisions/${step.id}.md.`,
    command &&
      [
        `When it is done: ${command} --complete ${id}`,
        "  The gates decide. Add --evidence TEXT for one that needs your own check.",
        `If it cannot be done: ${command} --fail ${id} --note WHY (or --block, to ask the user)`,
      ].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function sharedParts(run: RunState, { directory }: Reader): string[] {
  const { name, goal, constraints } = run.playbook;
  const variables = variablesOf(run, directory);
  const pairs = (title: string, map: object): string[] => {
    const lines = Object.entries(map).map(([key, value]) => `  - ${key}: ${render(stringifyJson(value), variables)}`);
    return lines.length > 0 ? [[`${title}:`, ...lines].join("\n")] : [];
  };
  return [
    `## Playbook: ${name} (run ${run.runId})${goal ? `\n${render(goal, variables)}` : ""}`,
    ...pairs("Variables", run.variables),
    ...pairs("Constraints", constraints),
    [
      "Rules:",
      ...RULES.map((rule) => `  - ${rule}`),
      "  - A row of evidence: | F-1 | statement | path:line | 確 or 要確認 | impact | notes |",
      "  - A row of decisions: | time | decision or question | options | chosen | rationale | evidence | follow-up |",
    ].join("\n"),
  ];
}
