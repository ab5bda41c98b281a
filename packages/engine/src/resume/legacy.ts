import { DiagnosticsError, type LoadedPlaybook, type LogEntry, type PlaybookState } from "@catalyst/definition";
import { checkPlan } from "../check/check.js";
import { compile } from "../plan/compile.js";
import { recordPlan } from "../run/plans.js";
import type { Run } from "../run/run.js";

/** Begins a journal for a run that the original Catalyst saved, with its completed top-level steps as finished. */
export async function importLegacyRun(
  run: Run,
  state: PlaybookState & { logs?: LogEntry[] },
  given?: LoadedPlaybook,
): Promise<void> {
  const { parts, codec, history } = run;
  const { playbookName: name, startTime, inputs = {}, variables = {}, completedSteps = [], logs = [] } = state;
  const loaded = given ?? (await parts.loader.load(name));
  const plan = compile(loaded, parts.catalog.registry);
  const { diagnostics } = await checkPlan(parts, plan, loaded, { children: true, known: Object.keys(variables) });
  if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);

  run.secrets.fromEnvironment(plan.playbook.secrets);
  const imported = { startTime, variables: codec.encode(variables) };
  run.record({ type: "run", name, nonce: parts.host.uniqueId(), inputs: codec.encodeFields(inputs), imported });
  recordPlan(run, history.root, plan);
  for (const { source, key, index } of plan.steps.steps) {
    const known = source.name ?? `${source.action}-${index + 1}`;
    if (!completedSteps.includes(known)) continue;
    const entries = logs
      .filter(({ step }) => step === known)
      .map(({ step: _step, timestamp: _time, ...entry }) => codec.encodeFields(entry));
    const value = source.name === undefined ? undefined : codec.encode(variables[source.name]);
    run.record({
      type: "done",
      path: key,
      action: source.action,
      name: source.name,
      value,
      logs: entries.length > 0 ? entries : undefined,
    });
  }
}
