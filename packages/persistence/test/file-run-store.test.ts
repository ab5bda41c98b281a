import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { event, runsFolder, START, stateOf } from "./runs-folder.js";

const DAY = 86_400_000;
const ids = (runs) => runs.map(({ runId }) => runId);

describe("ids", () => {
  test("runs of the same millisecond get their own, whether the others are open, closed or archived", async () => {
    const { store } = runsFolder();
    const writers = [];
    for (const close of [{ archive: true }, {}, undefined, undefined]) {
      const writer = await store.create({ startTime: START });
      writers.push(writer);
      writer.append(event(1));
      if (close) await writer.close(close);
    }
    expect(ids(writers)).toEqual(["006", "007", "008", "009"].map((n) => `20260102-030405-${n}`));
    for (const writer of writers) await writer.close();
  });

  test.each([false, true])("a chosen one cannot be used twice (archived: %s)", async (archive) => {
    const runs = runsFolder();
    await runs.record([event(1)], { archive });
    await expect(runs.store.create({ runId: "r", startTime: START + DAY })).rejects.toMatchObject({
      code: "RunIdTaken",
    });
    expect([await runs.events(), await runs.store.holder("r")]).toEqual([[event(1)], undefined]);
  });

  test.each(["", "..", "a/b", "a\\b", "-a", "a.json", "a.", "a b", "a\n", "x".repeat(151)])(
    "%j is not one",
    async (runId) => {
      const { store, runsDir } = runsFolder();
      await expect(store.create({ runId, startTime: START })).rejects.toMatchObject({ code: "InvalidRunId" });
      for (const call of ["open", "read", "send"])
        await expect(store[call](runId)).rejects.toMatchObject({ code: "RunNotFound" });
      expect(existsSync(runsDir)).toBe(false);
    },
  );

  test("a run that wrote no event leaves nothing, and its id is free again", async () => {
    const runs = runsFolder();
    await runs.record([], { archive: true });
    expect(await runs.store.list({ archived: 9 })).toEqual([]);
    await runs.record();
  });
});

test("an archived run is under the day it began, and can still be read and opened", async () => {
  const runs = runsFolder();
  await runs.record([event(1)], { state: {} });
  const reader = await runs.store.read("r");
  await (await runs.store.open("r")).close({ archive: true });
  expect(
    Object.keys(runs.contents())
      .filter((name) => name.includes("run-"))
      .sort(),
  ).toEqual(["history/2026/01/02/run-r.json", "history/2026/01/02/run-r/journal.jsonl"]);
  expect([...reader.events()]).toEqual([event(1)]);
  expect(reader.logFile("a")).toContain("history");
  await (await runs.store.open("r")).close({ archive: true });
  expect(await runs.store.list({ archived: 1 })).toEqual([{ runId: "r", state: stateOf("r") }]);
});

test("a run that cannot be archived stays whole, and unlocked", async () => {
  const runs = runsFolder();
  await runs.record();
  const writer = await runs.store.open("r");
  writeFileSync(runs.path("history"), "a file in the folder's place");
  await expect(writer.close({ archive: true })).rejects.toMatchObject({ name: "StateError" });
  expect([await runs.events(), await runs.store.holder("r")]).toEqual([[event(1)], undefined]);
});

test("every step's log has a file of its own inside the run's folder", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START });
  const files = ["a/b", "a_b", "A_b", "../../x", "é".repeat(300), ""].map((name) => writer.logFile(name));
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(6);
  expect(new Set(files.map(dirname))).toEqual(new Set([runs.path("run-r", "logs")]));
  await writer.close();
});

describe("the list", () => {
  test("has all active runs and the newest archived ones, newest first", async () => {
    const runs = runsFolder();
    for (const [runId, day, archive] of [
      ["old", 0, false],
      ["a", 1, true],
      ["b", 40, true],
      ["c", 400, true],
    ]) {
      await runs.record([event(1)], { runId, startTime: START + day * DAY, state: {}, archive });
    }
    expect(ids(await runs.store.list())).toEqual(["old"]);
    expect(ids(await runs.store.list({ archived: 2 }))).toEqual(["c", "b", "old"]);
    expect(ids(await runs.store.list({ archived: Number.POSITIVE_INFINITY }))).toEqual(["c", "b", "a", "old"]);
  });

  test("shows a run whose snapshot is damaged or absent, without a state", async () => {
    const runs = runsFolder();
    await runs.record([event(1)], { runId: "20200101-000000-000" });
    await runs.record();
    writeFileSync(runs.path("run-r.json"), "{");
    expect(await runs.store.list()).toEqual([{ runId: "r" }, { runId: "20200101-000000-000" }]);
  });

  test("takes the newest of many in one day, and does not look at older days", async () => {
    const runs = runsFolder();
    mkdirSync(runs.path("history/2026/01/02"), { recursive: true });
    writeFileSync(runs.path("history/2025"), "not a folder, so reading it would fail");
    for (let n = 100; n < 400; n++) {
      writeFileSync(runs.path(`history/2026/01/02/run-20260102-030405-${n}.json`), JSON.stringify(stateOf("x")));
    }
    expect(ids(await runs.store.list({ archived: 2 }))).toEqual(["20260102-030405-399", "20260102-030405-398"]);
  });
});

describe("a run without a journal", () => {
  const original = new URL("../../../../shared/corpus/catalyst/run-20261225-093547-765.json", import.meta.url);

  test.skipIf(!existsSync(original))("as the original Catalyst saved it is listed and read", async () => {
    const runs = runsFolder();
    mkdirSync(runs.runsDir, { recursive: true });
    copyFileSync(original, runs.path("run-20261225-093547-765.json"));
    const [{ runId, state }] = await runs.store.list();
    expect(state).toEqual(JSON.parse(readFileSync(original, "utf8")));
    expect((await runs.store.read(runId)).legacy).toEqual(state);
  });

  test("is legacy until its first event", async () => {
    const runs = runsFolder();
    mkdirSync(runs.runsDir, { recursive: true });
    writeFileSync(runs.path("run-r.json"), `\uFEFF${JSON.stringify(stateOf("r"))}`);
    await (await runs.store.open("r")).close();
    const writer = await runs.store.open("r");
    expect([writer.legacy, [...writer.events()]]).toEqual([stateOf("r"), []]);
    writer.append(event(1));
    await writer.close({ archive: true });
    expect([(await runs.store.read("r")).legacy, await runs.events()]).toEqual([undefined, [event(1)]]);
    expect(existsSync(runs.path("history/2026/01/02/run-r.json"))).toBe(true);
  });

  test("is not legacy if it once had one, since its finished steps would run again", async () => {
    const runs = runsFolder();
    await runs.record([event(1)], { state: { status: "paused" } });
    rmSync(runs.path("run-r"), { recursive: true });
    await expect(runs.store.open("r")).rejects.toMatchObject({ name: "StateError", code: "JournalMissing" });
  });
});

describe("messages", () => {
  async function held() {
    const runs = runsFolder();
    await runs.record([event(1)], { runId: "r-2" });
    const writer = await runs.store.create({ runId: "r", startTime: START });
    const got = [];
    return { ...runs, writer, got, receive: () => writer.receive(async ({ type }) => void got.push(type)) };
  }

  test("reach their run once each, oldest first, unless withdrawn", async () => {
    const { store, got, receive, path } = await held();
    await receive();
    const sent = [];
    for (const type of "abcdef") sent.push(await store.send("r", { type }));
    const other = await store.send("r-2", { type: "other" });
    await sent[1].withdraw();
    writeFileSync(path("locks/messages/r~0.json"), "");
    await Promise.all([receive(), receive()]);
    expect([got.join(""), await sent[0].pending(), await other.pending()]).toEqual(["acdef", false, true]);
  });

  test("stay when their handler fails", async () => {
    const { store, writer, got, receive } = await held();
    await store.send("r", { type: "a" });
    await expect(writer.receive(() => Promise.reject(new Error("no")))).rejects.toThrow("no");
    await receive();
    expect(got).toEqual(["a"]);
  });
});
