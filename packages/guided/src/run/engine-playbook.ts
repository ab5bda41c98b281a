import type { Playbook } from "@catalyst/definition";
import { isFinished, type RunState } from "../state/state.js";

/** A gate's failure never ends a guided step: the agent does, with `--fail`. */
const WITHOUT_END = 1e9;

/** A guided run as the engine sees it: a `task` for each step, behind that step's gates. */
export function enginePlaybook(run: RunState): Playbook {
  const names = engineNames(run);
  const steps = run.playbook.steps.map(({ id, goal, depends_on }) => ({
    name: names.get(id),
    action: "task",
    config: { goal: asText(goal || id), attempts: WITHOUT_END },
    dependsOn: depends_on.map((other) => names.get(other) as string),
    gates: [{ action: "guided-gates", config: { step: asText(id) } }],
    // It was finished before this journal began.
    ...(isFinished(run, id) && { when: false, dependsOn: [] }),
  }));
  return { name: run.playbook.name, steps };
}

/** The engine's name for each step. An id may hold what a name cannot. */
export function engineNames({ playbook: { steps } }: RunState): Map<string, string> {
  const fits = (id: string): boolean => /^[A-Za-z][\w-]*$/.test(id) && !/^guided-\d+$/.test(id);
  return new Map(steps.map(({ id }, index) => [id, fits(id) ? id : `guided-${index}`]));
}

/** Keeps the engine from finding placeholders in a text. */
function asText(text: string): string {
  return text.replaceAll("{{", "\\{{");
}
