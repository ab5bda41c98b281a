import { CatalystError, DiagnosticsError, isCatalystError, type LoadedPlaybook } from "@catalyst/definition";
import { checkPlan } from "../check/check.js";
import type { PlaybookLoaded } from "../journal/events.js";
import { compile } from "../plan/compile.js";
import { hashOf } from "../plan/hash.js";
import { isCodePlaybook } from "../plan/plan.js";
import { recordedPlan, recordPlan } from "../run/plans.js";
import type { Run } from "../run/run.js";
import { toData } from "../values/data.js";
import { compareEdits, type Objection } from "./edits.js";

/**
 * Reads again each playbook that has not finished, and takes over its edits. Gives what speaks against them. A file
 * that is gone leaves the run with its recorded copy.
 */
export async function reloadPlaybooks(run: Run, given: LoadedPlaybook | undefined): Promise<Objection[]> {
  const { parts, history, codec } = run;
  const objections: Objection[] = [];
  const files = new Map<string, Promise<LoadedPlaybook | undefined>>();

  for (const record of history.root.subtree(({ done }) => !done)) {
    if (!record.playbook || !record.live) continue;
    const before = recordedPlan(run, record.playbook);
    const { file } = before;
    if (file !== undefined && !files.has(file)) files.set(file, parts.loader.load(file).catch(unlessNotFound));
    const loaded = (record === history.root ? given : undefined) ?? (await files.get(file ?? ""));
    if (!loaded) continue;
    const sound = !loaded.diagnostics?.some(({ severity }) => severity === "error");
    if (sound && !isCodePlaybook(loaded.playbook) && hashOf(toData(loaded.playbook)) === hashOf(before.playbook))
      continue;

    const after = compile(loaded, parts.catalog.registry, { previous: before });
    const imported =
      record === history.root ? Object.keys(codec.display<object>(history.run?.imported?.variables ?? {})) : [];
    const { diagnostics } = await checkPlan(parts, after, loaded, { children: false, known: imported });
    if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);
    const { reevaluate, discard, ...edits } = compareEdits(record, before, after);
    objections.push(...edits.objections);
    if (reevaluate.length + discard.length > 0)
      run.record({ type: "reopen", open: [], again: [], discard, reevaluate });
    recordPlan(run, record, after, codec.decode((record.playbook as PlaybookLoaded).reference));
  }
  return objections;
}

function unlessNotFound(error: unknown): undefined {
  if (isCatalystError(error) && error.code === "PlaybookNotFound") return undefined;
  throw error;
}

export function editRefusal(objections: Objection[]): CatalystError {
  const messages = [...new Set(objections.map(({ message }) => message))];
  const from = objections.find((objection) => objection.from)?.from;
  return new CatalystError(
    `The playbook was edited: ${messages.join("; ")}.`,
    "PlaybookChanged",
    `Add --keep to take the new text and keep the finished work, or resume with --from ${from ?? "STEP"} to run again from there.`,
  );
}
