import { rmSync, writeFileSync } from "node:fs";
import { git, until, writeFiles } from "@catalyst/test-support";
import { expect, onTestFinished, test } from "vitest";
import { event, runsFolder, START, stateOf } from "./runs-folder.js";

/** What a follower of the watch knows: each run's status. */
async function follow(store, options?) {
  const watch = await store.watch(options);
  onTestFinished(() => watch.close());
  const known = {};
  const look = async () => {
    const { changed, removed, more } = await watch.next();
    for (const { runId, state } of changed) known[runId] = state?.status ?? "unreadable";
    for (const runId of removed) delete known[runId];
    return more ? look() : JSON.stringify(Object.entries(known).sort());
  };
  const shows = (wanted) => until(async () => (await look()) === JSON.stringify(Object.entries(wanted).sort()));
  return { watch, known, look, shows };
}

test.each([true, false])("a watch follows runs as they come, change and go (in a repository: %s)", async (inGit) => {
  const { root, store, record } = runsFolder();
  if (inGit) git(root, "init");
  const { shows, watch } = await follow(store);
  await shows({});
  await record([event(1)], { state: { status: "paused" } });
  await shows({ r: "paused" });

  const writer = await store.open("r");
  await writer.saveSnapshot(stateOf("r"));
  await writer.close({ archive: true });
  await record([event(1)], { runId: "s", state: { status: "failed" } });
  await shows({ r: "completed", s: "failed" });
  store.runFolder.remove("s");
  await shows({ r: "completed" });
  await until(async () => (await watch.next()).changed.length === 0);
});

test("it begins with every unfinished run and the newest others, a few at a time", async () => {
  const { root, store, record, path } = runsFolder();
  git(root, "init");
  await record([event(1)], { runId: "old", startTime: START - 1e9, state: {}, archive: true });
  await record([event(1)], { runId: "new", state: {}, archive: true });
  for (let at = 0; at < 250; at++) writeFileSync(path(`run-${at}.json`), JSON.stringify(stateOf(`${at}`)));
  await record([event(1)], { runId: "bare" });
  const { known, look } = await follow(store, { archived: 1 });
  await look();
  expect([Object.keys(known).length, known.new, known.old, known.bare]).toEqual([
    252,
    "completed",
    undefined,
    "unreadable",
  ]);
});

test("it tells of a run whose holder has left without a word, and goes on after its folder was made anew", async () => {
  const { store, record, runsDir } = runsFolder();
  const writer = await store.create({ runId: "r", startTime: START });
  writer.append(event(1));
  await writer.saveSnapshot(stateOf("r", { status: "running" }));
  const { shows, watch } = await follow(store);
  await shows({ r: "running" });
  expect((await watch.next()).changed).toEqual([]);
  await writer.close();
  expect((await watch.next()).changed).toMatchObject([{ runId: "r" }]);

  rmSync(runsDir, { recursive: true });
  await record([event(1)], { runId: "s", state: { status: "paused" } });
  await shows({ s: "paused" });
  await record([event(1)], { runId: "t", state: { status: "paused" } });
  await shows({ s: "paused", t: "paused" });
});

test("it does not trust the snapshot of a run whose holder was killed", async () => {
  const { store, record, runsDir } = runsFolder();
  await record([event(1)], { state: { status: "paused" } });
  writeFiles(runsDir, { "locks/run-r.lock/holder.json": "null" });
  await (await follow(store)).shows({ r: "unreadable" });
});
