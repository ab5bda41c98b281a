import { shellWord, stringifyJson } from "@catalyst/definition/kit";
import { gatesOf } from "../gates/list.js";
import { type GuidedPlaybook, render } from "../playbook.js";
import {
  overallStatus,
  type RunState,
  readySteps,
  type StepStatus,
  stateOf,
  variablesOf,
  withStatus,
} from "../state/state.js";
import type { Reader } from "./prompt.js";

const MARKS: Record<StepStatus, string> = {
  pending: "⬜",
  running: "🔄",
  completed: "✅",
  skipped: "⏭️",
  failed: "❌",
  blocked: "🚫",
};

export function progress(run: RunState, { directory }: Reader): string {
  const { name, steps } = run.playbook;
  const count = (...statuses: StepStatus[]): number => withStatus(run, ...statuses).length;
  const others = (["skipped", "failed", "running", "blocked"] as const).map((status) => `${count(status)} ${status}`);
  const done = count("completed", "skipped");
  return [
    `## Playbook Progress: ${name}`,
    `Run ID: ${run.runId}`,
    `Started: ${run.startedAt}`,
    `Status: ${overallStatus(run)}`,
    "",
    `- Overall: ${count("completed")}/${steps.length} completed | ${others.join(" | ")}`,
    `- Progress: ${done}/${steps.length} steps done (${Math.floor((100 * done) / steps.length)}%)`,
    `- Run dir: ${directory}`,
    "- Evidence: per-step files in evidence/",
    "- Decisions: per-step files in decisions/",
    "",
    ...steps.map(({ id, goal }) => {
      const { status } = stateOf(run, id);
      const current = id === run.current && status === "running" ? "  ← CURRENT" : "";
      return `${MARKS[status]} ${id} — ${render(goal, variablesOf(run, directory)).split("\n")[0]}${current}`;
    }),
  ].join("\n");
}

/** Where the run stands, and the command that moves it on. */
export function whatNext(run: RunState, { directory, command }: Reader): string {
  if (run.summary) {
    const { completed, skipped, issues_found: issues } = run.summary;
    return `The playbook is completed: ${completed} done, ${skipped} skipped, ${issues} to fix or confirm.\nSee ${directory}/deliverables.md and ${directory}/review/report.md.`;
  }
  const ids = (steps: { id: string }[]): string => steps.map(({ id }) => id).join(", ");
  const [ready, running] = [readySteps(run), withStatus(run, "running")];
  return [
    ...(running.length > 0 ? [`Running: ${ids(running)}. To see the prompt again: ${command} --resume`] : []),
    ...withStatus(run, "failed", "blocked").map(({ id }) => {
      const { status, notes } = stateOf(run, id);
      return `${id} is ${status}${notes.at(-1) ? ` (${notes.at(-1)?.note})` : ""}. Ask the user, then: ${command} --step ${shellWord(id)}`;
    }),
    ready.length > 0 ? `Ready: ${ids(ready)}. To go on: ${command} --next` : "No step is ready.",
  ].join("\n");
}

export function outline(playbook: GuidedPlaybook, variables: object): string {
  const { name, version, steps } = playbook;
  return [
    `Playbook: ${name}`,
    `Version: ${version ?? "not given"}`,
    `Variables: ${stringifyJson(variables)}`,
    `Steps: ${steps.length}`,
    ...steps.map((step) => {
      const { id, goal, depends_on: before, condition } = step;
      const facts = [
        before.length > 0 && `after ${before.join(", ")}`,
        condition && `if ${condition}`,
        `gates: ${gatesOf(step, playbook).length}`,
      ];
      return `  ${id} — ${goal.split("\n")[0]} (${facts.filter(Boolean).join("; ")})`;
    }),
  ].join("\n");
}
