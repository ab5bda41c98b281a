import type { Outcome, StepFailure } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { traceOf } from "../journal/references.js";
import { COMPLETED } from "../outcomes/outcome.js";
import { type Block, GATES, isRepeatable, type PlanStep } from "../plan/plan.js";
import type { Frame, Task } from "../run/frame.js";
import { begin } from "../steps/announce.js";
import { saysNo } from "../steps/verdict.js";
import { Scope } from "../values/scope.js";
import { runStep } from "./step.js";

const OUTPUT_SHOWN = 8000;
const PERSONS_WORD = new Set(["CheckpointRejected", "CheckpointTimeout"]);

/** Holds a step's outcome to its gates, which see its value under its name. */
export async function runStepGates(task: Task, outcome: Outcome): Promise<Outcome> {
  const { step, frame, scope, path } = task;
  const { name } = step.source;
  const value = "value" in outcome ? (outcome.value ?? null) : null;
  task.gatedValue = value;
  begin(task);
  const gates = await runGates(
    GATES,
    step.gates as Block,
    task.gateEnv ? { ...frame, env: task.gateEnv } : frame,
    new Scope(scope, name === undefined ? {} : { [name]: frame.run.codec.hold(value, frame.trace) }),
  );
  if (gates.status !== "failed") return gates.status === "cancelled" ? gates : outcome;
  const { action } = step;
  const redo = action && !action.flow && (action.agent || isRepeatable(step));
  return { ...gates, value, error: redo ? { ...gates.error, reopen: [path] } : gates.error };
}

/** Runs gates in order, up to the first that fails. Nothing that a gate writes or returns leaves it. */
export async function runGates(key: string, block: Block, outer: Frame, scope: Scope): Promise<Outcome> {
  const record = outer.record.child(key);
  // Work that has been done gets its gates, even if a sibling has meanwhile ended the steps around it.
  const frame = { ...outer, record, stop: outer.firmStop, inLoop: false, inGate: true };
  for (const gate of block.steps) {
    const outcome = await runStep(gate, frame, scope, true);
    if (outcome.status === "cancelled") return outcome;
    const cause = "error" in outcome ? outcome.error : undefined;
    if (!cause && !saysNo(gate, outcome)) continue;
    const place = { step: outer.record.path, reopen: [record.path] };
    const error = cause && PERSONS_WORD.has(cause.code) ? cause : gateFailure(gate, cause, frame, scope);
    return { status: "failed", error: { ...error, ...place } };
  }
  return COMPLETED;
}

function gateFailure(
  gate: PlanStep,
  cause: StepFailure | undefined,
  { run, record, trace }: Frame,
  scope: Scope,
): Omit<StepFailure, "step"> {
  const { config, action, source } = gate;
  const property = action?.primaryProperty ?? "";
  let subject = isRecord(config) ? config[property] : config;
  if (action?.properties?.[property] === "path" && !gate.literal && !cause)
    subject = run.parts.evaluator.value(subject, run.reading(scope, trace));
  const label =
    source.name ?? (typeof subject === "string" ? `${source.action}: ${subject.trim().split("\n")[0]}` : source.action);

  const said = record.child(gate.key).done?.message;
  traceOf(said, trace);
  const streams = isRecord(cause?.value) ? [cause.value.stdout, cause.value.stderr] : [];
  // Masked before it is cut, since a cut could leave half of a secret.
  const output = streams.flatMap((text) =>
    typeof text === "string" && text.trim() ? run.codec.mask(text, trace).trim() : [],
  );
  const shortened = output.some((text) => text.length > OUTPUT_SHOWN) || undefined;
  const why =
    output.length > 0
      ? [cause?.message.split("\n")[0], ...output.map(startAndEnd)].join("\n")
      : (cause?.message ?? run.codec.decode(said));
  return {
    code: "GateFailed",
    message: `The gate "${label}" did not pass${why ? `: ${why}` : "."}`,
    guidance: "Put right what the gate checks, then resume the run.",
    metadata: {
      gate: record.child(gate.key).path,
      ...(cause ? { code: cause.code } : {}),
      ...(shortened && { shortened }),
    },
    value: cause ? cause.value : false,
  };
}

/** Some programs print their failure first, and others last. */
function startAndEnd(text: string): string {
  const half = OUTPUT_SHOWN / 2;
  if (text.length <= OUTPUT_SHOWN) return text;
  return `${text.slice(0, half)}\n… ${text.length - OUTPUT_SHOWN} characters are left out …\n${text.slice(-half)}`;
}
