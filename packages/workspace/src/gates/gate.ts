import { CatalystError, type Host, type Next, type Outcome, type StepCall } from "@catalyst/definition";
import { type Baseline, type GateNote, listed } from "../notes/notes.js";
import { Checkout, type Snapshot, type View } from "../snapshots/checkout.js";
import { checkoutOf, folderOf, inTurn } from "../steps/folder.js";
import { keyOf } from "../steps/uses.js";
import { reportAftermath } from "./aftermath.js";
import { type Around, baselineNamed, overlayFault, overlayFolder } from "./baselines.js";
import { globsIn, matcherOf, prefixOf } from "./globs.js";

/** Runs a gate on the files that its keys choose, and then puts the folder back as it was. */
export async function aroundGate(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  const checkout = (await checkoutOf(host, call)) as Checkout;
  await refuseSharedFolder(host, checkout, call);
  const { pristine, failsBefore, overlay, since } = call.source;
  const { start, step } = (call.inherited ?? {}) as Partial<Around>;
  const named = since === undefined ? undefined : await required(checkout, call, baselineNamed(call, since));
  const [first, last] = [
    pristine && (named ?? (await required(checkout, call, start))),
    failsBefore && (named ?? (await required(checkout, call, step ?? start))),
  ];
  const prefix = prefixOf(checkout.top, call.cwd);
  const newTests = globsIn(call.evaluate(failsBefore));
  const isNewTest = matcherOf(newTests, prefix);
  const isPristine = matcherOf(globsIn(call.evaluate(pristine)), prefix);
  const holds = (path: string): boolean => isPristine(path) && !isNewTest(path);
  const view: View = { layers: first ? [{ from: first.before, holds, hidesIgnored: true }] : [] };
  if (overlay) {
    const folder = overlayFolder(host, String(call.evaluate(overlay)));
    const fault = overlayFault(host, folder);
    if (fault) throw fault;
    view.overlay = { folder, into: prefix, began: step?.at ?? Date.now() };
  }

  const own = await inTurn(checkout, () => checkout.take(call.runId, { since: (first || last || step)?.before }));
  const note: GateNote = { folder: folderOf(host, checkout.top), failedBefore: last ? own.tree : undefined };
  const runOn = (chosen: View): Promise<Run> => runSwapped(checkout, own, chosen, call, next);
  const earlier = call.note as GateNote | undefined;
  if (last && earlier?.failedBefore !== own.tree) {
    if (earlier) call.startOver();
    const changes = await checkout.changes(last.before.tree, own.tree);
    const tests = changes.filter(({ path, status }) => status !== "deleted" && isNewTest(path)).map(({ path }) => path);
    if (tests.length === 0)
      throw unproven(`No test was added or changed: no file that matches ${listed(newTests)} is new or different.`);
    const { outcome } = await runOn({
      ...view,
      layers: [{ from: last.before, holds: (path) => !isNewTest(path) }, ...view.layers],
    });
    if (outcome.status === "cancelled") return outcome;
    if (!hasFailed(outcome))
      throw unproven(
        `With ${listed(tests)}, it also passes on the code as it was before, so that shows nothing of the change.`,
      );
    call.startOver();
    await call.recordNote(note);
  }

  const { outcome, differing } = await runOn(view);
  await call.recordNote({ ...note, differing } satisfies GateNote);
  if (!hasFailed(outcome)) return outcome;
  if (overlay) {
    const guidance = `A person can read why with "catalyst logs ${call.runId} ${call.path}".`;
    const error = { code: "HiddenChecksFailed", message: "The hidden checks failed.", guidance, step: call.path };
    return { status: "failed", error };
  }
  if (!("error" in outcome) || differing.length === 0) return outcome;
  const message = `It ran without the changes to ${listed(differing)}. ${outcome.error.message}`;
  return { ...outcome, error: { ...outcome.error, message } };
}

interface Run {
  outcome: Outcome;
  differing: string[];
}

async function runSwapped(
  checkout: Checkout,
  own: Snapshot,
  view: View,
  call: StepCall,
  next: Next<StepCall, Outcome>,
): Promise<Run> {
  const { differing, end } = await inTurn(checkout, () => checkout.swap(call.runId, own, view));
  let ending: ReturnType<typeof end> | undefined;
  const endOnce = (): ReturnType<typeof end> => (ending ??= inTurn(checkout, end));
  // At a pause or an interrupt, `next` never settles.
  call.onRelease(async () => void (await endOnce()));
  try {
    return { outcome: await next(call), differing };
  } finally {
    reportAftermath(checkout, call, await endOnce());
  }
}

function hasFailed(outcome: Outcome): boolean {
  if ("error" in outcome) return true;
  const value = "value" in outcome ? outcome.value : undefined;
  // A function or a playbook that returns false gives it as its one output.
  return (
    value === false ||
    JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? 0 : inner)) === '{"result":false}'
  );
}

function unproven(message: string): CatalystError {
  return new CatalystError(message, "NoFailingTest", "Add a test that fails without the change, and passes with it.");
}

async function required(checkout: Checkout, { source }: StepCall, baseline: Baseline | undefined): Promise<Baseline> {
  if (baseline && (await checkout.has(baseline.before.tree))) return baseline;
  const moment = source.since === undefined ? "when the playbook began" : `before the step "${source.since}"`;
  throw new CatalystError(
    `There is no snapshot of ${checkout.top} from ${moment}.`,
    "NoSnapshot",
    'With "since", name a step that has run in this repository, such as the gate\'s own.',
  );
}

async function refuseSharedFolder(host: Host, { top }: Checkout, call: StepCall): Promise<void> {
  const shared = call.sharedFolder();
  if (shared !== undefined && (await Checkout.around(host, shared))?.top === top) throw swapsSharedFolder(keyOf(call));
}

export function swapsSharedFolder(key: string | undefined): CatalystError {
  return new CatalystError(
    `"${key}" would also change the files of a step that runs beside this one, in the same folder.`,
    "SharedFolder",
    'Give the gate\'s step or its loop "worktree: merge", or run them one at a time.',
  );
}
