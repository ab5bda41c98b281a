import type { RunReport } from "@catalyst/definition";

/** Who must answer at a step: the required reviewers of the innermost playbook around it that names any. */
export function reviewersAt({ outline, steps }: RunReport, step: string): string[] | undefined {
  const around = steps
    .filter(({ path }) => step.startsWith(`${path}/`) && !step.startsWith(`${path}/gates/`))
    .map((outer) => outer.outline);
  return [outline, ...around].map((playbook) => playbook?.reviewers?.required).findLast((names) => names?.length);
}
