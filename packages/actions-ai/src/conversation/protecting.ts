import { rm } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { type ActionContext, CatalystError } from "@catalyst/definition";
import { changedFiles, fingerprints } from "../files/protect.js";
import type { TaskConfig } from "./config.js";
import type { Conversation, Ending } from "./conversation.js";
import { restoredFeedback } from "./messages.js";

/** Takes the conversation's turn, and holds it to `protect`. */
export async function protecting(
  protect: TaskConfig["protect"],
  conversation: Conversation,
  context: ActionContext,
): Promise<Ending | { kind: "restored"; error: CatalystError }> {
  const { paths = [], restore = false } = Array.isArray(protect) ? { paths: protect } : (protect ?? {});
  if (paths.length === 0) return conversation.turn();
  const { cwd, signal } = context;
  const snapshots = restore ? context.snapshots : undefined;
  const earlier = conversation.progress;
  const baseline = earlier.baseline ?? (await fingerprints(paths, cwd));
  const snapshot = earlier.baseline ? earlier.snapshot : await snapshots?.take();
  await conversation.record({ baseline, snapshot });

  const [end] = await Promise.allSettled([conversation.turn()]);
  signal.throwIfAborted();
  const differing = async (): Promise<string[]> => changedFiles(baseline, await fingerprints(paths, cwd));
  const changed = await differing();
  const restores = changed.length > 0 && snapshots && snapshot;
  if (restores) {
    await snapshots.putBack(snapshot, changed);
    // A new file that git ignores is in no snapshot. A `.env` file is never removed, since it may hold the only copy of a key.
    for (const file of changed)
      if (!Object.hasOwn(baseline, file) && !/^\.env(\.|$)/.test(basename(file)))
        await rm(resolve(cwd, file), { force: true });
  }
  const remaining = restores ? await differing() : changed;
  if (remaining.length > 0) {
    const why = restores
      ? "No snapshot holds a file that git ignores. "
      : restore
        ? "Only in a git repository can they be restored. "
        : "";
    throw changedError(remaining, `${why}Put them back as they were, then resume the run.`);
  }

  // What a gate or a person does to them between turns is not the agent's doing.
  const feedback = restores && { phase: "misfit" as const, message: restoredFeedback(changed) };
  await conversation.record({ baseline: undefined, snapshot: undefined, ...feedback });
  if (end.status === "rejected") throw end.reason;
  if (!restores || end.value.kind === "wait") return end.value;
  const error = changedError(changed, "They have been put back. Resume the run for more attempts.");
  return { kind: "restored", error: Object.assign(error, { metadata: { changed, repairable: true } }) };
}

function changedError(changed: string[], guidance: string): CatalystError {
  const message = `The agent changed protected files: ${changed.join(", ")}.`;
  return Object.assign(new CatalystError(message, "ProtectedFileChanged", guidance), { metadata: { changed } });
}
