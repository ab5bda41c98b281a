import { CatalystError, isCatalystError } from "@catalyst/definition";
import type { GateResult } from "../gates/check.js";
import type { GuidedStep } from "../playbook.js";
import type { GuideRequest } from "../request.js";
import { conditionOf, isFinished, readySteps, stateOf, unfinishedBefore } from "../state/state.js";
import { readStateFile, STATE_FILE } from "../state/state-file.js";
import type { GuidedRun } from "./guided-run.js";

export const passes = (gates: GateResult[]): boolean => gates.every(({ status }) => status === "pass");

/** Runs a step's gates, and records what they say. */
export async function validate(run: GuidedRun, step: GuidedStep, root: string): Promise<GateResult[]> {
  const gates = await (await import("../gates/check.js")).checkGates(run.state, step, root);
  for (const { gate } of gates.filter(({ status }) => status === "confirm")) {
    const asked = run.hasNote(
      ({ type, data }) => type === "confirmation_needed" && data.step_id === step.id && data.gate === gate,
    );
    if (!asked) run.note("confirmation_needed", { step_id: step.id, gate });
  }
  run.note(passes(gates) ? "validation_pass" : "validation_fail", { step_id: step.id, gates });
  return gates;
}

export async function complete(
  run: GuidedRun,
  step: GuidedStep,
  root: string,
  { evidence, note }: Pick<GuideRequest, "evidence" | "note"> = {},
): Promise<GateResult[]> {
  requireRunning(run, step);
  requireDependencies(run, step);
  if (evidence?.trim()) run.note("evidence_given", { step_id: step.id, evidence });
  if (note) run.note("note_added", { step_id: step.id, note });
  const gates = await validate(run, step, root);
  if (!passes(gates)) return gates;
  await run.submit(step.id);
  if (isFinished(run.state, step.id)) return gates;
  return [...gates, { gate: "all of them", status: "fail", message: "a file changed while it was being checked" }];
}

export function giveUp(run: GuidedRun, step: GuidedStep, how: "failed" | "blocked", note?: string): void {
  // A step may turn out to be blocked before anyone has taken it.
  const offered = how === "blocked" && readySteps(run.state).includes(step);
  if (!offered && !(how === "failed" && stateOf(run.state, step.id).status === "blocked")) requireRunning(run, step);
  run.note(`step_${how}`, { step_id: step.id, note });
}

export function skip(
  run: GuidedRun,
  step: GuidedStep,
  { note, byPerson }: Pick<GuideRequest, "note" | "byPerson">,
): void {
  if (isFinished(run.state, step.id)) requireRunning(run, step);
  requireDependencies(run, step);
  if (conditionOf(run.state, step) === true && !byPerson) {
    const why = step.condition === undefined ? "has no condition" : "has a condition that holds";
    const guidance = "Do the step, or use --block and ask the user. A person can skip it at a terminal.";
    throw new CatalystError(`The step "${step.id}" ${why}, so it cannot be skipped.`, "CannotSkip", guidance);
  }
  run.skip(
    step.id,
    note ?? (byPerson ? "A person said so." : `The condition "${step.condition}" was judged not to hold.`),
  );
}

/** Marks a step as running, whatever it was. */
export async function jump(run: GuidedRun, step: GuidedStep, note?: string): Promise<void> {
  const { state } = run;
  const was = stateOf(state, step.id);
  if (isFinished(state, step.id))
    await run.restart({
      ...state,
      completedAt: null,
      steps: { ...state.steps, [step.id]: { ...was, status: "running" } },
    });
  run.note("step_jumped", { step_id: step.id, from: was.status, note });
}

/** Takes what an agent wrote into the state file as the commands that it stands for. Gives what came of each. */
export async function takeStateEdits(run: GuidedRun, revision: number, root: string): Promise<string[]> {
  const file = readStateFile(run.directory);
  if (!file || (file.journal ?? run.journal) !== run.journal) return [];
  // After a crash the file may be behind, and then says nothing new. Only a claim to be done cannot be such a leftover.
  const current = (file.revision ?? revision) === revision;
  const edits = new Map(
    run.state.playbook.steps.flatMap((step) => {
      const edited = file.steps.get(step.id);
      const counts = edited && edited.status !== "pending" && (current || edited.status === "completed");
      return counts && edited.status !== stateOf(run.state, step.id).status && !isFinished(run.state, step.id)
        ? [[step, edited] as const]
        : [];
    }),
  );
  const notices: string[] = [];
  while (edits.size > 0) {
    const steps = [...edits.keys()];
    const step = steps.find((one) => unfinishedBefore(run.state, one).length === 0) ?? (steps[0] as GuidedStep);
    const { status, notes } = edits.get(step) ?? stateOf(run.state, step.id);
    edits.delete(step);
    const said = `${STATE_FILE} was edited to say that "${step.id}" is ${status}.`;
    const note = notes.at(-1)?.note ?? said;
    try {
      if (status !== "skipped" && readySteps(run.state).includes(step)) run.note("step_started", { step_id: step.id });
      if (status === "failed" || status === "blocked") giveUp(run, step, status, String(note));
      else if (status === "skipped") skip(run, step, { note: String(note) });
      else if (status === "running") requireRunning(run, step);
      else {
        const failed = (await complete(run, step, root)).filter((gate) => gate.status !== "pass");
        if (failed.length > 0)
          notices.push(
            `${said} Its gates do not pass, so it is still running: ${failed.map(({ gate, message }) => `${gate} (${message})`).join("; ")}`,
          );
      }
      await run.settle();
    } catch (error) {
      if (!isCatalystError(error) || !["StepNotRunning", "DependencyUnfinished", "CannotSkip"].includes(error.code))
        throw error;
      notices.push(`${said} That was undone. ${error.message}`);
    }
  }
  return notices;
}

function requireRunning(run: GuidedRun, { id }: GuidedStep): void {
  const { status } = stateOf(run.state, id);
  if (status === "running") return;
  const guidance =
    status === "pending" ? "Take it first, with --next or --ready --claim." : `To take it up again, use --step ${id}.`;
  throw new CatalystError(`The step "${id}" is ${status}, not running.`, "StepNotRunning", guidance);
}

function requireDependencies(run: GuidedRun, step: GuidedStep): void {
  const open = unfinishedBefore(run.state, step);
  if (open.length > 0)
    throw new CatalystError(
      `The step "${step.id}" depends on ${open.join(", ")}, which must be finished first.`,
      "DependencyUnfinished",
      "See --status.",
    );
}
