import { CatalystError, type Playbook } from "@catalyst/definition";
import type { PlaybookLoaded } from "../journal/events.js";
import { traceOf } from "../journal/references.js";
import type { StepRecord } from "../journal/step-record.js";
import { MASK } from "../masking/matches.js";
import type { Trace } from "../masking/texts.js";
import { compile } from "../plan/compile.js";
import { isCodePlaybook, type Plan } from "../plan/plan.js";
import { toData } from "../values/data.js";
import { withRecordedKeys } from "./recorded-keys.js";
import type { Run } from "./run.js";

const plans = new WeakMap<PlaybookLoaded, Plan>();

/** Records the playbook that the steps under `record` belong to. */
export function recordPlan(run: Run, record: StepRecord, plan: Plan, reference?: string, trace?: Trace): void {
  const { codec } = run;
  const event: PlaybookLoaded = {
    type: "playbook",
    path: record.path,
    playbook: codec.encodeAuthored(textToStore(plan.playbook, record)),
    reference: codec.encode(reference, trace),
    file: codec.encode(plan.file),
    keys: Object.keys(plan.keys).length > 0 ? plan.keys : undefined,
    code: isCodePlaybook(plan.playbook) || undefined,
  };
  run.record(event, record);
  codec.texts.noteOpen("authored", record.parent ? plan.playbook : (event.playbook as object));
  plans.set(event, plan);
}

/** A playbook as data. The default of a secret input of the run is a secret, and is read again from the file. */
export function textToStore(playbook: Plan["playbook"], record: StepRecord): unknown {
  if (record.parent || !playbook.inputs?.some(({ secret }) => secret)) return toData(playbook);
  const inputs = playbook.inputs.map((input) =>
    input.secret && input.default != null ? { ...input, default: MASK } : input,
  );
  return toData({ ...playbook, inputs });
}

/** Whether an earlier release put references to secrets into a playbook's recorded text. */
export function wasRewritten({ playbook }: StepRecord): boolean {
  return traceOf(playbook?.playbook).size > 0;
}

/**
 * The plan as the journal has it, or with another `text` for the same steps. That of a code playbook has no steps, and
 * no code.
 */
export function recordedPlan({ codec, parts }: Run, record: StepRecord, text?: unknown): Plan {
  const event = record.playbook as PlaybookLoaded;
  const known = plans.get(event);
  if (known) return known;
  const loaded = {
    playbook: (text ?? codec.decode(event.playbook)) as Playbook,
    file: codec.decode<string | undefined>(event.file),
  };
  const planWith = (keys: Plan["keys"] | undefined): Plan => compile(loaded, parts.catalog.registry, { keys });
  if (wasRewritten(record)) return withRecordedKeys(record, planWith);
  const plan = planWith(event.keys);
  plans.set(event, plan);
  return plan;
}

/** The recorded plan of the playbook that a step or a block belongs to. */
export function planAround(run: Run, record: StepRecord): Plan {
  const owner = [...(record.parent ?? record).lineage()].find(({ playbook }) => playbook);
  return recordedPlan(run, owner as StepRecord);
}

/** The plan to go on with. The journal holds no code, so that is loaded again. */
export async function planOf(run: Run, record: StepRecord): Promise<Plan> {
  const event = record.playbook as PlaybookLoaded;
  const plan = recordedPlan(run, record);
  if (!event.code || isCodePlaybook(plan.playbook)) return plan;
  if (plan.file === undefined) {
    const message = `The playbook "${plan.playbook.name}" is code that came from no file.`;
    throw new CatalystError(message, "PlaybookNotFound", "Pass it again, as the `playbook` option.");
  }
  return compile(await run.parts.loader.load(plan.file), run.parts.catalog.registry);
}
