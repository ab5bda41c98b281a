import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { FileRunStore } from "../src/index.js";

export const START = Date.UTC(2026, 0, 2, 3, 4, 5, 6);

export const event = (n, more = {}) => ({ type: "step", at: n, ...more });

export function stateOf(runId, more = {}) {
  const startTime = new Date(START).toISOString();
  return {
    playbookName: "p",
    runId,
    startTime,
    status: "completed",
    inputs: {},
    variables: {},
    completedSteps: [],
    currentStepName: "",
    ...more,
  };
}

/** A scratch project with a store. */
export function runsFolder(options = {}) {
  const root = mkdtempSync(join(tmpdir(), "catalyst-runs-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const runsDir = join(root, ".xe", "runs");
  const store = new FileRunStore({ runsDir, ...options });
  const path = (...names) => join(runsDir, ...names);
  return {
    root,
    runsDir,
    store,
    path,
    journal: path("run-r", "journal.jsonl"),
    events: async (runId = "r") => [...(await store.read(runId)).events()],
    /** Records a run with one sync after each event, and closes it. */
    async record(events = [event(1)], { runId = "r", startTime = START, state = undefined, archive = false } = {}) {
      const writer = await store.create({ runId, startTime });
      for (const each of events) {
        writer.append(each);
        await writer.flush(true);
      }
      if (state) await writer.saveSnapshot(stateOf(runId, { startTime: new Date(startTime).toISOString(), ...state }));
      await writer.close({ archive });
    },
    /** Every file's content, to show that nothing was changed. */
    contents() {
      const files = readdirSync(runsDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const paths = files.map((entry) => join(entry.parentPath, entry.name));
      return Object.fromEntries(paths.map((file) => [relative(runsDir, file), readFileSync(file, "latin1")]));
    },
  };
}
