import assert from "node:assert/strict";
import { existsSync, mkdtempSync } from "node:fs";
import { createCatalyst } from "@catalyst/cli";
import type { JournalEvent, Playbook, RunStore, StoredRun } from "@catalyst/definition";
import type { EngineEvent } from "@catalyst/engine";

const journals = new Map<string, JournalEvent[]>();
const nothing = async (): Promise<undefined> => undefined;
const read = async (runId: string): Promise<StoredRun> => ({
  runId,
  events: () => structuredClone(journals.get(runId) ?? []),
  logFile: () => undefined,
});
const open: RunStore["open"] = async (runId) => ({
  ...(await read(runId)),
  append: (event) => void journals.set(runId, [...(journals.get(runId) ?? []), structuredClone(event)]),
  flush: nothing,
  saveSnapshot: nothing,
  receive: nothing,
  close: nothing,
});
const store: RunStore = {
  read,
  open,
  holder: nothing,
  locks: { acquire: nothing, release: nothing },
  create: () => open("mine"),
  list: async () => [],
  send: () => Promise.reject(new Error("Nobody else holds a run.")),
};

const playbook: Playbook = {
  name: "nap",
  steps: [
    { name: "nap", action: "bash", config: { code: 'echo "$WHO"; sleep "$NAP"' } },
    { action: "display", config: "never printed" },
    { action: "return", config: { who: "{{nap.stdout}}" } },
  ],
};
const [firstRoot, secondRoot] = [mkdtempSync("first-"), mkdtempSync("second-")];
const first = await createCatalyst({
  root: firstRoot,
  store,
  env: { PATH: process.env.PATH, WHO: "first", NAP: "600" },
});
const second = await createCatalyst({ root: secondRoot, env: { PATH: process.env.PATH, WHO: "second", NAP: "0.5" } });
first.registerAction("own", { execute: async () => ({}) });

const stop = new AbortController();
const onEvent = (event: EngineEvent): void => {
  if (event.type === "output" && event.text.includes("first")) stop.abort();
};
const [interrupted, completed] = await Promise.all([
  first.run(playbook, {}, { signal: stop.signal, onEvent }),
  second.run(playbook),
]);

assert.equal(interrupted.status, "interrupted");
assert.deepEqual(completed.outputs, { who: "second\n" });
assert.deepEqual(
  (await first.resume("mine")).waiting.map(({ kind }) => kind),
  ["outcome-unknown"],
);
assert.deepEqual([existsSync(`${firstRoot}/.xe`), existsSync(`${secondRoot}/.xe/runs`)], [false, true]);
assert.deepEqual(["own" in first.actions, "own" in second.actions], [true, false]);
assert.equal(process.listenerCount("SIGINT"), 0);
console.log("only this");
