import { cpSync, rmSync, watch, writeFileSync } from "node:fs";
import { git, until, writeFiles } from "@catalyst/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { event, runsFolder, START, stateOf } from "./runs-folder.js";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, watch: vi.fn(fs.watch) };
});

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

test("where the system gives no events, it looks by itself, and reads only what has changed", async () => {
  vi.mocked(watch).mockImplementation(() => {
    throw Object.assign(new Error("The limit of watches is reached."), { code: "ENOSPC" });
  });
  vi.useFakeTimers({ toFake: ["performance", "Date"] });
  onTestFinished(() => void (vi.useRealTimers() && vi.mocked(watch).mockReset()));
  const { store, record } = runsFolder();
  for (const runId of ["goes", "stays"]) await record([event(1)], { runId, state: { status: "paused" } });
  const { watch: runs } = await follow(store);
  const later = async () => {
    vi.advanceTimersByTime(5000);
    const { changed, removed } = await runs.next();
    return [changed.map(({ runId }) => runId), removed];
  };
  expect([await later(), await later()]).toEqual([
    [["goes", "stays"], []],
    [[], []],
  ]);
  store.runFolder.remove("goes");
  await record([event(1)], { runId: "comes", state: { status: "paused" } });
  expect(await later()).toEqual([["comes"], ["goes"]]);
});

test("a run that git has brought back is left out, and one whose copies are at odds has no state", async () => {
  const { root, store, record, path } = runsFolder();
  git(root, "init");
  await record([event(1)], { state: { status: "paused" } });
  cpSync(path("run-r"), `${root}/old`, { recursive: true });
  await (await store.open("r")).close({ archive: true });
  rmSync(path("history"), { recursive: true });
  await record([event(2)], { runId: "odd", state: { status: "paused" } });
  rmSync(path("run-odd"), { recursive: true });
  for (const name of ["run-r", "run-odd"]) cpSync(`${root}/old`, path(name), { recursive: true });
  await (await follow(store)).shows({ odd: "unreadable" });
});
