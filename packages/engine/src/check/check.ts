import type { Diagnostic, LoadedPlaybook } from "@catalyst/definition";
import { readEnvFiles } from "../parts/environment.js";
import type { Parts } from "../parts/parts.js";
import { localsOf } from "../plan/blocks.js";
import { compile } from "../plan/compile.js";
import { isCodePlaybook, type Plan, type PlanStep } from "../plan/plan.js";
import { Checker, type CheckOptions, callKey, type Findings } from "./checker.js";
import { checkInputs, checkOutputs } from "./declarations.js";
import { checkDefaults } from "./defaults.js";
import { checkEnv, checkEnvFiles } from "./env.js";
import { checkInterceptedPlaybook } from "./intercepted.js";
import { checkSecrets } from "./machine.js";
import { Names, variableOf } from "./names.js";
import type { Place } from "./place.js";
import { checkBlock } from "./steps.js";
import { checkValue } from "./text.js";

/** Finds all that can be known to be wrong before a run. Diagnostics come in the order of their files and lines. */
export async function checkPlan(
  parts: Parts,
  plan: Plan,
  loaded: LoadedPlaybook,
  options: CheckOptions,
): Promise<Pick<Findings, "diagnostics" | "secrets">> {
  const findings: Findings = {
    diagnostics: [],
    secrets: new Set(),
    writers: [],
    files: new Map(),
    missing: new Map(),
    needs: new Map(),
    callees: new Map(),
  };
  const checker = new Checker(parts, plan, loaded, options, findings, []);
  const env = readEnvFiles(parts.host, options.envFiles ?? [], { required: true });
  await checkPlaybook(checker, { certain: true, env, cwd: parts.host.files.resolve(options.cwd ?? ".") });
  return { diagnostics: inOrder(findings.diagnostics, loaded.file), secrets: findings.secrets };
}

/** Follows a call into the child's own steps. */
export async function checkChild(
  parent: Checker,
  step: PlanStep,
  child: LoadedPlaybook,
  { certain, cwd, env }: Place,
): Promise<void> {
  const { parts, options, findings } = parent;
  const file = child.file ?? child.playbook.name;
  const callers = certain ? [...parent.callers, parent.loaded.file ?? parent.plan.playbook.name] : [];
  if (callers.includes(file)) {
    return parent.report(parent.configAddress(step, [String(step.action?.does?.calls?.playbook)]), {
      code: "CircularPlaybookReference",
      message: `These playbooks call one another in a cycle: ${[...callers.slice(callers.indexOf(file)), file].join(" → ")}.`,
      guidance: "Remove one of the calls, or give it a condition that ends the recursion.",
    });
  }
  findings.callees.set(callKey(parent.plan, step), child);
  const checked = findings.files.get(file);
  if (checked || (checked === false && !certain)) return;
  const plan = compile(child, parts.catalog.registry);
  await checkPlaybook(new Checker(parts, plan, child, { ...options, known: [] }, findings, callers), {
    certain,
    cwd,
    env,
  });
}

async function checkPlaybook(checker: Checker, outer: Omit<Place, "names">): Promise<void> {
  const { plan, loaded, findings, everywhere } = checker;
  const { playbook } = plan;
  const { inputs = [], secrets = [], locks = [], budget = {} } = playbook;
  findings.files.set(loaded.file ?? playbook.name, outer.certain);
  findings.diagnostics.push(...(loaded.diagnostics ?? []));
  if (checker.readWhole) {
    if (!playbook.name)
      checker.report([], {
        code: "InvalidPlaybook",
        message: "The playbook has no name.",
        guidance: 'Give it a "name".',
      });
    if (plan.steps.length === 0 && !isCodePlaybook(playbook)) {
      checker.report([], {
        code: "InvalidPlaybook",
        message: "The playbook has no steps.",
        guidance: 'List at least one under "steps".',
      });
    }
  }

  for (const step of plan.sites.values()) {
    const locals = step.nested.flatMap(({ block }) => localsOf(block));
    for (const name of [step.source.name, variableOf(step), ...locals]) if (name !== undefined) everywhere.add(name);
  }
  for (const called of plan.functions.values()) for (const { name } of called.inputs) everywhere.add(name);
  for (const input of inputs) if (!input.secret) checker.constants.set(input.name, input.default);
  checkInputs(checker, inputs, ["inputs"]);
  checkDefaults(checker);
  const fromFiles = checkEnvFiles(checker, outer.env);
  checkSecrets(checker, outer.certain, fromFiles);

  const names = Names.of([
    "inputs",
    "$run",
    "$playbook",
    ...secrets,
    ...inputs.map(({ name }) => name),
    ...(checker.options.known ?? []),
  ]);
  const place = { ...outer, env: checkEnv(checker, playbook.env, ["env"], names, fromFiles) };
  checkValue(checker, playbook.timeout, "duration", ["timeout"], names);
  checkValue(checker, playbook.queue, undefined, ["queue"], names);
  for (const [index, lock] of locks.entries()) checkValue(checker, lock, undefined, ["locks", index], names);
  for (const [key, value] of Object.entries(budget)) checkValue(checker, value, undefined, ["budget", key], names);
  await checkInterceptedPlaybook(checker, { ...place, names });
  await checkBlock(checker, plan.steps, { ...place, names });

  const atEnd = new Names([names]).addBlock(plan.steps);
  if (plan.gates) await checkBlock(checker, plan.gates, { ...place, names: atEnd });
  checkOutputs(checker, atEnd);
  const inHandler = { ...place, certain: false, names: Names.of(["$error"], [atEnd]) };
  for (const { steps } of plan.catch) await checkBlock(checker, steps, inHandler);
  for (const { steps } of plan.catch) inHandler.names.addBlock(steps);
  if (plan.finally) await checkBlock(checker, plan.finally, inHandler);
  if (checker.templates.length > 0) await (await import("./shapes/reads.js")).checkReads(checker);
}

/** An alias, or a child that is called twice, would otherwise have one mistake reported twice. */
function inOrder(diagnostics: Diagnostic[], first: string | undefined): Diagnostic[] {
  const unique = new Map<string, Diagnostic>();
  for (const diagnostic of diagnostics) {
    const { file, line, column, code, message, severity } = diagnostic;
    const key = JSON.stringify([file, line, column, code, message]);
    if (severity === "error" || !unique.has(key)) unique.set(key, diagnostic);
  }
  const files = [...new Set([first, ...diagnostics.map(({ file }) => file)])];
  return [...unique.values()].sort(
    (a, b) =>
      files.indexOf(a.file) - files.indexOf(b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
}
