import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { atomicWrite, FileSystemStatePersistence, StateError, StatePersistence } from "../src/index.js";
import { event, runsFolder, START, stateOf } from "./runs-folder.js";

const ID = "20251128-143022-001";

function setUp(options?) {
  const runs = runsFolder();
  return { ...runs, states: new StatePersistence(runs.runsDir, options) };
}

test("a state is saved readably without its playbook, listed, archived and loaded again", async () => {
  const { runsDir, path } = runsFolder();
  const states = new FileSystemStatePersistence(runsDir);
  expect([await states.listActiveRuns(), await states.pruneArchive(0)]).toEqual([[], 0]);
  await states.save(stateOf("b"));
  await states.save({ ...stateOf(ID), playbook: { name: "p", steps: [] } });
  expect(readFileSync(path(`run-${ID}.json`), "utf8")).toBe(`${JSON.stringify(stateOf(ID), undefined, 2)}\n`);
  expect(await states.listActiveRuns()).toEqual([ID, "b"]);
  await states.archive(ID);
  await states.archive(ID);
  expect(readdirSync(path("history/2025/11/28"))).toEqual([`run-${ID}.json`]);
  expect(readFileSync(path("history/.gitignore"), "utf8")).toBe("*\n");
  expect([await states.listActiveRuns(), await states.load(ID)]).toEqual([["b"], stateOf(ID)]);
});

test.each([
  [undefined, "StateNotFound"],
  ["{", "StateCorrupted"],
  ["null", "StateInvalid"],
  ['{"runId": "r"}', "StateInvalid"],
])("loading %j is %s", async (text, code) => {
  const { states, path } = setUp();
  if (text) await atomicWrite(path("run-r.json"), text);
  const error = await states.load("r").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StateError);
  expect(error).toMatchObject({ code, guidance: expect.stringMatching(/\w/) });
});

test("a large state warns, and one that is too large or not data leaves the last in place", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { states, runsDir } = setUp();
  const sized = (size) => stateOf("r", { variables: { text: "x".repeat(size) } });
  await states.save(sized(400_000));
  await states.save(sized(600_000));
  expect(warn).toHaveBeenCalledOnce();
  await expect(states.save(sized(6_000_000))).rejects.toMatchObject({ code: "StateTooLarge" });
  await expect(states.save(stateOf("r", { variables: { n: 1n } }))).rejects.toMatchObject({
    code: "StateNotSerializable",
  });
  await expect(states.save(stateOf("../r"))).rejects.toMatchObject({ name: "StateError", code: "InvalidRunId" });
  expect((await states.load("r")).variables.text).toHaveLength(600_000);
  const onWarning = vi.fn();
  await new StatePersistence(runsDir, { limits: { snapshotBytes: 7_000_000 }, onWarning }).save(sized(6_000_000));
  expect(onWarning).toHaveBeenCalledOnce();
});

test("a run without a date, or in use, is not archived", async () => {
  const { states, store } = setUp();
  await states.save(stateOf("r", { startTime: "once" }));
  await expect(states.archive("r")).rejects.toMatchObject({ code: "StateInvalid" });
  await states.save(stateOf("r"));
  const writer = await store.open("r");
  await expect(states.archive("r")).rejects.toMatchObject({ name: "StateError", code: "RunLocked" });
  await writer.close();
  expect(await states.listActiveRuns()).toEqual(["r"]);
});

test("pruning removes old finished runs whole, and nothing else", async () => {
  const { states, store, record, path } = setUp();
  const day = "history/2026/01/02";
  const old = (file) => utimesSync(path(file), new Date(0), new Date(0));
  for (const runId of [
    "completed",
    "cancelled",
    "failed",
    "paused",
    "running",
    "interrupted",
    "damaged",
    "held",
    "recent",
  ]) {
    await record([event(1)], { runId, state: { status: /held|recent/.test(runId) ? "completed" : runId } });
    await states.archive(runId);
    if (runId === "damaged") writeFileSync(path(day, "run-damaged.json"), "{");
    if (runId !== "recent") old(`${day}/run-${runId}.json`);
  }
  await record([event(1)], { runId: "active", state: {} });
  old("run-active.json");
  await record([event(1)], { runId: "bare", startTime: START - 9e10, archive: true });
  old("history/2023/02/25/run-bare/journal.jsonl");
  const held = await store.open("held");

  expect(await states.pruneArchive(30)).toBe(3);

  await held.close();
  const left = (await store.list({ archived: 99 })).map(({ runId }) => runId).sort();
  expect(left).toEqual(["active", "damaged", "failed", "held", "interrupted", "paused", "recent", "running"]);
  expect([existsSync(path(day, "run-completed")), existsSync(path("history/2023"))]).toEqual([false, false]);
  expect(await states.pruneArchive(0)).toBe(2);
  for (const days of [-1, Number.NaN])
    await expect(states.pruneArchive(days)).rejects.toMatchObject({ code: "InvalidRetention" });
});

describe("atomicWrite", () => {
  test("makes folders, and keeps the permissions of the file that it replaces", async () => {
    const file = join(runsFolder().root, "a/b/c");
    await atomicWrite(file, "one");
    chmodSync(file, 0o600);
    await atomicWrite(file, Buffer.from("two"));
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["two", 0o600]);
  });

  test("passes on the system's error, and leaves no temporary file", async () => {
    const { root } = runsFolder();
    mkdirSync(join(root, "folder"));
    await expect(atomicWrite(join(root, "folder"), "x")).rejects.toMatchObject({ code: "EISDIR" });
    expect(readdirSync(root)).toEqual(["folder"]);
  });
});
