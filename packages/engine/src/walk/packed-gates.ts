import { CatalystError, type Outcome, type Playbook } from "@catalyst/definition";
import { EXTRA_GATES } from "../journal/step-record.js";
import { readEnvFiles } from "../parts/environment.js";
import { compile } from "../plan/compile.js";
import type { Plan } from "../plan/plan.js";
import type { Frame, Task } from "../run/frame.js";
import { planOf } from "../run/plans.js";
import type { PackedGates } from "../steps/pack-gates.js";
import { Scope } from "../values/scope.js";
import { runGates } from "./gates.js";

/** Runs the gates of another step under this one, as they ran there. */
export async function runPackedGates({ frame }: Task, key: string, packed: unknown): Promise<Outcome> {
  const { run } = frame;
  const { file, site, cwd, env, variables, inherited } = packed as PackedGates;
  const plan = await run.during(planIn(frame, file));
  const gates = plan?.sites.get(site)?.gates;
  if (!plan || !gates) {
    const guidance = "Put the step back, or run again from an earlier one with --from.";
    throw new CatalystError(`The gates of "${site}" are no longer in the playbook.`, "PlaybookChanged", guidance);
  }
  const authored = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value ?? undefined]));
  const values = {
    ...readEnvFiles(run.parts.host, plan.playbook.envFile ?? []),
    ...run.secrets.fromFiles,
    ...authored,
  };
  const there = { plan, cwd, inherited, env: { values, authored: new Set(Object.keys(env)), trace: frame.trace } };
  return runGates(EXTRA_GATES + key, gates, { ...frame, ...there }, new Scope(undefined, variables));
}

/** A child that has finished is taken from the journal, since its file may have been edited to pass. */
async function planIn({ run, plan }: Frame, file: string | undefined): Promise<Plan | undefined> {
  if (plan.file === file) return plan;
  const { history, codec, parts } = run;
  const top = await planOf(run, history.root);
  if (top.file === file) return top;
  const [, stored] = [...history.playbooks].find(([name]) => codec.decode(JSON.parse(name)) === file) ?? [];
  return stored === undefined
    ? undefined
    : compile({ playbook: codec.decode<Playbook>(stored), file }, parts.catalog.registry);
}
