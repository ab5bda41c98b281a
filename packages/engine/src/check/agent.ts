import type { ConfigProblem } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";
import type { PlanStep } from "../plan/plan.js";
import type { Checker } from "./checker.js";
import { isComputed } from "./config.js";
import type { Place } from "./place.js";

/** Checks what only an agent's step has: a conversation to continue, and needs that depend on its config. */
export async function checkAgent(checker: Checker, step: PlanStep, { certain, cwd, env, names }: Place): Promise<void> {
  const { config } = step;
  if (!isRecord(config)) return;
  checkContinue(checker, step, config.continue);

  const { machine } = checker.options;
  if (!machine) return;
  const { host, settings } = checker.parts;
  const { playbook, file } = checker.plan;
  const place = {
    root: host.root,
    env: { ...host.env, ...env },
    settings,
    cwd,
    variableNames: names.open || names.undeclared ? undefined : names.all(),
    budgeted: (["usd", "tokens"] as const).filter(
      (one) => (step.source.budget?.[one] ?? playbook.budget?.[one]) !== undefined,
    ),
    playbook: { name: playbook.name, file: file && host.files.resolve(file) },
  };
  // A config of the wrong shape, or an action that cannot be loaded, is reported by others.
  const problems = await (async () => (await step.action?.load())?.missing?.(config as never, place))().catch(() => []);
  for (const problem of problems ?? []) {
    const at = problem.at ? checker.configAddress(step, problem.at) : [...step.address, "action"];
    const severity = problem.severity ?? (certain ? machine : "warning");
    if (problem.at || isNews(checker, problem, severity === "error")) checker.report(at, { ...problem, severity });
  }
}

/** What the machine lacks is said at the first step that needs it, and again only if a later one makes it an error. */
function isNews({ findings: { needs } }: Checker, { code, message }: ConfigProblem, isError: boolean): boolean {
  const key = `${code} ${message}`;
  if (needs.get(key) || needs.get(key) === isError) return false;
  needs.set(key, isError);
  return true;
}

function checkContinue(checker: Checker, step: PlanStep, earlier: unknown): void {
  if (typeof earlier !== "string" || isComputed(earlier)) return;
  const agents = [...checker.plan.sites.values()].flatMap(({ action, source }) =>
    action?.agent ? (source.name ?? []) : [],
  );
  if (agents.includes(earlier)) return;
  checker.report(checker.configAddress(step, ["continue"]), {
    code: "UnknownStep",
    message: `No AI step is named "${earlier}".`,
    guidance: didYouMean(earlier, agents, 'Give the earlier step a "name", and use it here.'),
  });
}
