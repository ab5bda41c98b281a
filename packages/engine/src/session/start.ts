import type { ExecutionOptions, ExecutionResult } from "@catalyst/definition";
import { type Diagnostic, DiagnosticsError, type LoadedPlaybook } from "@catalyst/definition";
import { checkPlan } from "../check/check.js";
import { History } from "../journal/history.js";
import type { Parts } from "../parts/parts.js";
import { compile } from "../plan/compile.js";
import type { Plan } from "../plan/plan.js";
import { recordPlan, textToStore } from "../run/plans.js";
import { Run } from "../run/run.js";
import { resolveInputs } from "../values/inputs.js";
import { playbookScope } from "../walk/playbook.js";
import { Session } from "./session.js";

/** Checks a playbook and its inputs, and runs it. Whatever is thrown is a refusal, and leaves no run behind. */
export async function startRun(
  parts: Parts,
  loaded: LoadedPlaybook,
  given: Record<string, unknown>,
  options: ExecutionOptions,
  /** Gets a run that has its header ready, and gives its plan. By default it is to begin at its first step. */
  prepare?: (run: Run) => Promise<Plan>,
): Promise<ExecutionResult> {
  const { host, store, catalog, evaluator } = parts;
  let plan = compile(loaded, catalog.registry);
  const { name, inputs: declared = [] } = plan.playbook;
  if (!options.queued && plan.steps.steps[0]?.action?.dependencies?.cli) host.prepareToSpawn?.();
  const checked = await checkPlan(parts, plan, loaded, {
    children: true,
    machine: "error",
    cwd: options.cwd,
    envFiles: options.envFiles,
  });
  const { values: inputs, problems } = resolveInputs(declared, given, evaluator.validator);
  const readable = !loaded.diagnostics?.some(({ severity }) => severity === "error");
  const diagnostics: Diagnostic[] = [
    ...checked.diagnostics,
    ...(readable ? problems : []).map(({ input, code, message, guidance }) => ({
      severity: "error" as const,
      code,
      message,
      guidance:
        code === "MissingInput" ? guidance.replace("Give it a value.", `Give it with -i ${input}=VALUE.`) : guidance,
    })),
  ];
  if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);

  const writer = await store.create({ runId: options.runId, startTime: host.now(), sync: options.sync });
  const run = new Run(parts, writer, new History(), options);
  try {
    const open = Object.entries(inputs).filter(([input]) => !declared.some((one) => one.name === input && one.secret));
    run.codec.texts.noteOpen("authored", textToStore(plan.playbook, run.history.root) as object);
    run.codec.texts.noteOpen("given", Object.fromEntries(open));
    run.readEnvFiles(plan.playbook);
    run.secrets.maskEnvironment(checked.secrets);
    run.secrets.fromEnvironment(plan.playbook.secrets);
    for (const input of declared) {
      if (input.secret && inputs[input.name] !== undefined)
        inputs[input.name] = run.secrets.fromInput(input.name, inputs[input.name], given[input.name] == null);
    }
    const locks = run.locks.namesOf(plan.playbook.locks, playbookScope(run, plan, inputs));
    if (!options.queued) await run.locks.take(locks, () => options.signal?.aborted === true);
    const { executionMode, maxParallel, cwd, labels, envFiles } = options;
    run.record({
      type: "run",
      name,
      nonce: host.uniqueId(),
      inputs: run.codec.encodeFields(inputs),
      maxParallel,
      cwd,
      labels,
      envFiles: envFiles?.length ? envFiles : undefined,
      autonomous: executionMode === "autonomous" || undefined,
      locks: locks.length > 0 ? locks : undefined,
    });
    if (prepare) plan = await prepare(run);
    else recordPlan(run, run.history.root, plan);
  } catch (error) {
    await writer.close();
    throw error;
  }
  for (const diagnostic of diagnostics) run.emit({ type: "diagnostic", diagnostic: run.codec.mask(diagnostic) });
  return options.queued ? new Session(run).enqueue() : new Session(run).drive(plan, false);
}
