import { CatalystError, DiagnosticsError, isCatalystError, type LoadedPlaybook } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { checkPlan } from "../check/check.js";
import { traceOf } from "../journal/references.js";
import { compile } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import { isCodePlaybook } from "../plan/plan.js";
import { recordedPlan, recordPlan, textToStore, wasRewritten } from "../run/plans.js";
import type { Run } from "../run/run.js";
import { compareEdits, type Objection } from "./edits.js";
import { originalText } from "./original-text.js";

/**
 * Reads again each playbook that has not finished, and takes over its edits. Gives what speaks against them. A file
 * that is gone, or that Catalyst ships, leaves the run with its recorded copy.
 */
export async function reloadPlaybooks(run: Run, given: LoadedPlaybook | undefined): Promise<Objection[]> {
  const { parts, history, codec } = run;
  const objections: Objection[] = [];
  const files = new Map<string, Promise<LoadedPlaybook | undefined>>();

  for (const record of history.root.subtree(({ done }) => !done)) {
    if (!record.playbook || !record.live) continue;
    const file = codec.decode<string | undefined>(record.playbook.file);
    if (file !== undefined && !files.has(file)) files.set(file, parts.loader.load(file).catch(unlessNotFound));
    const loaded = (record === history.root ? given : undefined) ?? (await files.get(file ?? ""));
    const rewritten = wasRewritten(record);
    if (!loaded || (loaded.shipped && !rewritten)) continue;
    const text = textToStore(loaded.playbook, record);
    const before = recordedPlan(
      run,
      record,
      rewritten ? originalText(codec, record.playbook.playbook, text) : undefined,
    );
    const sound = !loaded.diagnostics?.some(({ severity }) => severity === "error");
    const recorded = rewritten ? undefined : codec.decode(record.playbook.playbook);
    // Comparing as text is the quicker way, but it minds the order of keys.
    const same =
      stringifyJson(text) === stringifyJson(recorded) || hashOf(text) === hashOf(textToStore(before.playbook, record));
    if (sound && same && !rewritten && !isCodePlaybook(loaded.playbook)) {
      before.locate = loaded.locate;
      continue;
    }

    const after = compile(loaded, parts.catalog.registry, { previous: before });
    const imported =
      record === history.root ? Object.keys(codec.display<object>(history.run?.imported?.variables ?? {})) : [];
    const { diagnostics } = await checkPlan(parts, after, loaded, { children: false, known: imported });
    if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);
    const { reevaluate, discard, lists, twins, ...edits } = compareEdits(record, before, after);
    objections.push(...edits.objections);
    if (reevaluate.length + discard.length > 0)
      run.record({ type: "reopen", open: [], again: [], discard, reevaluate, lists });
    for (const twin of twins) run.record({ type: "start", ...twin, effect: "write" });
    const { reference } = record.playbook;
    recordPlan(run, record, after, codec.decode(reference), traceOf(reference));
  }
  return objections;
}

function unlessNotFound(error: unknown): undefined {
  if (isCatalystError(error) && error.code === "PlaybookNotFound") return undefined;
  throw error;
}

export function editRefusal(objections: Objection[]): CatalystError {
  const messages = [...new Set(objections.map(({ message }) => message))];
  const from = (objections.find(({ firm }) => firm) ?? objections.find((objection) => objection.from))?.from;
  return new CatalystError(
    `The playbook was edited: ${messages.join("; ")}.`,
    "PlaybookChanged",
    objections.some(({ firm }) => firm)
      ? `It would run a second time in its new place. Move it back, or resume with --from ${from} to run again from there.`
      : `Add --keep to take the new text and keep the finished work, or resume with --from ${from ?? "STEP"} to run again from there.`,
  );
}
