import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { event, runsFolder, START } from "./runs-folder.js";

test("a run is copied with its attachments and without its logs, archived or not", async () => {
  const [here, there] = [runsFolder(), runsFolder()];
  await here.record([event(1)], { state: {}, archive: true });
  const { runFolder } = here.store;
  const log = `${(await here.store.read("r")).logFile("a")}.stdout.log`;
  mkdirSync(dirname(log));
  writeFileSync(log, "printed");
  runFolder.attach("r", "note.json", "1");

  const copy = runFolder.storeAt(there.runsDir).runFolder;
  expect([copy.has("r"), copy.journalOf("r"), copy.attachment("r", "note.json")]).toEqual([false, "", undefined]);
  copy.copyFrom(runFolder.path, "r");
  expect([await there.events(), copy.attachment("r", "note.json")]).toEqual([[event(1)], "1"]);
  expect(Object.keys(there.contents()).sort()).toEqual(["run-r.json", "run-r/journal.jsonl", "run-r/note.json"]);

  const before = (await here.store.read("r")).revision();
  const writer = await there.store.open("r");
  writer.append(event(2));
  await writer.close();
  expect(copy.journalOf("r").startsWith(runFolder.journalOf("r"))).toBe(true);
  runFolder.copyFrom(copy.path, "r");
  const run = await here.store.read("r");
  expect([await here.events(), await here.store.list()]).toMatchObject([[event(1), event(2)], [{ runId: "r" }]]);
  expect([existsSync(`${run.logFile("a")}.stdout.log`), run.revision() === before]).toEqual([true, false]);

  for (let times = 0; times < 2; times++) copy.remove("r");
  expect(await there.store.list()).toEqual([]);
  expect(() => runFolder.copyFrom(copy.path, "r")).toThrow('There is no run "r"');
});

test("the store says which folders are its own, and prunes its ended runs", async () => {
  const { store, path, record } = runsFolder();
  expect([store.runFolder.uncommitted, store.runFolder.folderFor("events")]).toEqual([
    [path("locks"), path("history")],
    path("events"),
  ]);
  await record([event(1)], { startTime: START, state: {}, archive: true });
  expect([await store.prune(1), await store.prune(0)]).toEqual([0, 1]);
});

test("a name that is no run's id reaches no file", async () => {
  const runs = runsFolder();
  await runs.record();
  const before = runs.contents();
  expect(runs.store.runFolder.has("r/../run-r")).toBe(false);
  runs.store.runFolder.remove("r/../run-r");
  expect(runs.contents()).toEqual(before);
});
