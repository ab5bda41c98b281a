import { type Gate, type GuidedPlaybook, type GuidedStep, linesOf } from "../playbook.js";

/** All that a step is held to: its validation or else its outputs, and the playbook's constraints. */
export function gatesOf(step: GuidedStep, { constraints }: GuidedPlaybook): Gate[] {
  const evidence = `evidence/${step.id}.md`;
  const { evidence_required: required = false, max_uncertainty_ratio: ratio } = constraints;
  const gates: Gate[] =
    step.validation.length > 0 ? [...step.validation] : outputPaths(step).map((output) => ({ output }));
  if (/^(true|yes|on|1)$/i.test(String(required))) gates.push({ evidence_required: evidence });
  if (ratio != null) gates.push({ max_uncertainty_ratio: String(ratio) });
  return gates;
}

/** The paths and globs among a step's outputs. Prose is none. */
export function outputPaths({ outputs }: GuidedStep): string[] {
  return linesOf(outputs).flatMap(({ text }) => {
    const bare = text.replace(/\s+[([].*$|\s*（.*$|\s+[-–—]\s.*$|:(\s.*)?$/s, "").trim();
    const quoted = /^`([^`]+)`/.exec(text)?.[1];
    const path = quoted ?? bare;
    const named = /\.[A-Za-z*]\w*$|\/$|\*/.test(path);
    return (/\s/.test(path) ? named && (quoted || /^\S+\//.test(path)) : named || path.includes("/")) ? path : [];
  });
}

export function kindOf(gate: Gate): [kind: string, subject: string] {
  return Object.entries(gate)[0] ?? ["manual", ""];
}
