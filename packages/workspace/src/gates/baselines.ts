import { existsSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import {
  CatalystError,
  type Host,
  type KnownPlaybook,
  type Next,
  type Outcome,
  type PlaybookCall,
  type StepCall,
} from "@catalyst/definition";
import { type Baseline, GATE_FILES, isWithin, notesBy, SNAPSHOTS } from "../notes/notes.js";
import { Checkout } from "../snapshots/checkout.js";
import { folderOf, inTurn } from "../steps/folder.js";
import { reportAftermath } from "./aftermath.js";

/** What a gate inherits. */
export interface Around {
  /** The path of its playbook. */
  playbook: string;
  /** The files when that began, and before the gate's own step. */
  start?: Baseline;
  step?: Baseline;
  /** The overlays of the whole run, absolute. */
  hidden: string[];
}

/** Hides the overlays of a playbook's `family`, which is itself and those that it calls, and notes how it finds the files. */
export async function beginPlaybook(
  host: Host,
  family: KnownPlaybook[],
  call: PlaybookCall,
  next: Next<PlaybookCall, Outcome>,
): Promise<Outcome> {
  const checkout = await Checkout.around(host, call.cwd);
  if (checkout) reportAftermath(checkout, call, await inTurn(checkout, () => checkout.mend()));
  const overlays = family.flatMap((playbook) =>
    playbook.steps.flatMap(({ source: { overlay } }) => {
      if (!overlay || (playbook !== call && overlay.includes("{{"))) return [];
      return overlayFolder(host, playbook === call ? String(call.evaluate(overlay)) : overlay);
    }),
  );
  for (const folder of overlays) if (checkout && folder.startsWith(checkout.top + sep)) checkout.exclude(folder);
  const hidden = [...new Set([...((call.inherited as Around | undefined)?.hidden ?? []), ...overlays])];

  const isWanted = call.steps.some(({ source }) => (source.pristine || source.failsBefore) && !source.since);
  // A run that is given such a gate when it has begun still has the snapshot of its start.
  const earlier = isWanted && !call.note && call.path === "" ? notesBy(call.notes(), SNAPSHOTS) : [];
  const known = earlier.find(({ path }) => path === "");
  const start = isWanted ? (known ? { ...known, at: Date.now() } : await baselineOf(host, checkout, call)) : undefined;
  return next({ ...call, inherited: { playbook: call.path, start, hidden } satisfies Around });
}

export async function canSnapshot(host: Host, folder: string): Promise<boolean> {
  return (await Checkout.around(host, folder)) !== undefined;
}

/** Notes the files before a step, once for all its attempts. */
export async function beginStep(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  const outer = (call.inherited as Around | undefined) ?? { playbook: "", hidden: [] };
  const step = await baselineOf(host, await Checkout.around(host, call.cwd), call, call.source.name);
  return next({ ...call, inherited: { ...outer, step } satisfies Around });
}

async function baselineOf(
  host: Host,
  checkout: Checkout | undefined,
  call: PlaybookCall | StepCall,
  name?: string,
): Promise<Baseline | undefined> {
  if (call.note || !checkout) return call.note as Baseline | undefined;
  const at = Date.now();
  const before = await inTurn(checkout, () => checkout.take(call.runId));
  const baseline: Baseline = { folder: folderOf(host, checkout.top), before, at, name };
  await call.recordNote(baseline);
  return baseline;
}

/** Of the steps with this name, the one that is nearest to the gate: in a loop, that of the same round. */
export function baselineNamed(call: StepCall, name: string): Baseline | undefined {
  const { playbook = "" } = (call.inherited ?? {}) as Partial<Around>;
  const named = notesBy(call.notes(), GATE_FILES, playbook).filter((note) => note.name === name);
  const parts = call.path.split("/");
  for (let length = parts.length; length >= 0; length--) {
    const found = named.findLast(({ path }) => isWithin(path, parts.slice(0, length).join("/")));
    if (found) return found as Baseline;
  }
  return undefined;
}

export function overlayFolder({ files }: Host, overlay: string): string {
  const folder = files.resolve(overlay.replace(/^~(?=$|[\\/])/, () => files.home?.() ?? "~"));
  return existsSync(folder) ? realpathSync(folder) : folder;
}

/** Undefined if the folder can be an overlay. */
export function overlayFault({ root }: Host, folder: string): CatalystError | undefined {
  const guidance = "Give a folder of its own, from the project's folder, that holds the files to add.";
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    return new CatalystError(`There is no folder ${folder} to overlay.`, "OverlayNotFound", guidance);
  if (`${realpathSync(root)}${sep}`.startsWith(folder.endsWith(sep) ? folder : folder + sep))
    return new CatalystError(`The overlay ${folder} holds the project itself.`, "InvalidStep", guidance);
  return undefined;
}
