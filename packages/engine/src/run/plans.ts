import { CatalystError, type Playbook } from "@catalyst/definition";
import type { PlaybookLoaded } from "../journal/events.js";
import type { StepRecord } from "../journal/step-record.js";
import { compile } from "../plan/compile.js";
import { isCodePlaybook, type Plan } from "../plan/plan.js";
import { toData } from "../values/data.js";
import type { Run } from "./run.js";

const plans = new WeakMap<PlaybookLoaded, Plan>();

/** Records the playbook that the steps under `record` belong to. */
export function recordPlan(run: Run, record: StepRecord, plan: Plan, reference?: string): void {
  const { codec } = run;
  const event: PlaybookLoaded = {
    type: "playbook",
    path: record.path,
    playbook: codec.encodeFields(toData(plan.playbook) as object),
    reference: codec.encode(reference),
    file: codec.encode(plan.file),
    keys: Object.keys(plan.keys).length > 0 ? plan.keys : undefined,
    code: isCodePlaybook(plan.playbook) || undefined,
  };
  run.record(event, record);
  plans.set(event, plan);
}

/** The plan as the journal has it. That of a code playbook has no steps, and no code. */
export function recordedPlan({ codec, parts }: Run, event: PlaybookLoaded): Plan {
  const loaded = {
    playbook: codec.decode<Playbook>(event.playbook),
    file: codec.decode<string | undefined>(event.file),
  };
  return plans.get(event) ?? compile(loaded, parts.catalog.registry, { keys: event.keys });
}

/** The recorded plan of the playbook that a step or a block belongs to. */
export function planAround(run: Run, record: StepRecord): Plan {
  const owner = [...(record.parent ?? record).lineage()].find(({ playbook }) => playbook);
  return recordedPlan(run, owner?.playbook as PlaybookLoaded);
}

/** The plan to go on with. The journal holds no code, so that is loaded again. */
export async function planOf(run: Run, record: StepRecord): Promise<Plan> {
  const event = record.playbook as PlaybookLoaded;
  const plan = recordedPlan(run, event);
  if (!event.code || isCodePlaybook(plan.playbook)) return plan;
  if (plan.file === undefined) {
    const message = `The playbook "${plan.playbook.name}" is code that came from no file.`;
    throw new CatalystError(message, "PlaybookNotFound", "Pass it again, as the `playbook` option.");
  }
  return compile(await run.parts.loader.load(plan.file), run.parts.catalog.registry);
}
