import { CatalystError, type ExecutionOptions, type ExecutionResult, type LoadedPlaybook } from "@catalyst/definition";
import type { RunEvent, Stored } from "../journal/events.js";
import { traceOf } from "../journal/references.js";
import type { Parts } from "../parts/parts.js";
import { readRun } from "../report/read.js";
import { planOf } from "../run/plans.js";
import { startRun } from "../session/start.js";
import { prepareToContinue, reopenForResume } from "./resume.js";

/** Events that belong to the earlier run itself, and not to its results. */
const NOT_INHERITED = new Set(["run", "resume", "note", "process", "spend", "budget", "step-note"]);

/** Starts a new run with an earlier one's inputs and, with `from`, with its results before that step. */
export async function rerun(
  parts: Parts,
  loaded: LoadedPlaybook,
  given: Record<string, unknown>,
  options: ExecutionOptions & { rerun: NonNullable<ExecutionOptions["rerun"]> },
): Promise<ExecutionResult> {
  const { runId, from, keep, askSecret } = options.rerun;
  const { stored, history, codec, result } = await readRun(parts, runId);
  if (from !== undefined && result.status === "running") {
    throw new CatalystError(
      `Run ${runId} is running, so its results are not final.`,
      "RunLocked",
      "Wait for it to stop.",
    );
  }
  const declared = loaded.playbook.inputs ?? [];
  const earlier = (history.run?.inputs ?? stored.legacy?.inputs ?? {}) as Record<string, Stored>;
  const inputs: Record<string, unknown> = {};
  for (const { name, default: fallback } of declared) {
    const old = Object.hasOwn(earlier, name) ? earlier[name] : undefined;
    const source = history.secrets.get(`input:${name}`);
    if (
      given[name] !== undefined ||
      old === undefined ||
      (source?.from === "input" && source.byDefault && fallback != null)
    )
      continue;
    inputs[name] = traceOf(old).size === 0 ? codec.decode(old) : await askSecret?.(name);
    if (inputs[name] !== undefined) continue;
    throw new CatalystError(
      `The input "${name}" holds a secret, and is not stored with the run.`,
      "SecretMissing",
      `Give it again with -i ${name}=VALUE.`,
    );
  }
  // The value of a secret step is given under its name, and is no input.
  const steps = [...history.secrets.values()].flatMap((source) =>
    source.from === "step" ? [source.path, source.name] : [],
  );
  const isStepValue = ([name]: [string, unknown]): boolean =>
    from !== undefined && steps.includes(name) && !declared.some((input) => input.name === name);
  const values = Object.fromEntries(Object.entries(given).filter(isStepValue));
  Object.assign(inputs, Object.fromEntries(Object.entries(given).filter((entry) => !isStepValue(entry))));

  const { cwd, envFiles, maxParallel } = history.run ?? {};
  const own = {
    ...options,
    cwd: options.cwd ?? cwd,
    maxParallel: options.maxParallel ?? maxParallel,
    envFiles: options.envFiles?.length ? options.envFiles : envFiles,
  };
  if (from === undefined) return startRun(parts, loaded, inputs, own);
  return startRun(parts, loaded, inputs, own, async (run) => {
    for (const event of stored.events() as Iterable<RunEvent>) {
      // A secret's id is made from its event's number, so an event that is left out still takes its place.
      run.adopt(NOT_INHERITED.has(event.type) ? { type: "resume", at: event.at } : event);
    }
    const resume = { from, keep, askSecret, inputs: values };
    await prepareToContinue(run, resume, loaded, () => reopenForResume(run, resume));
    return planOf(run, run.history.root);
  });
}
