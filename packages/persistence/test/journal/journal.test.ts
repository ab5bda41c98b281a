import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FileRunStore } from "../../src/index.js";
import { event, runsFolder, START } from "../runs-folder.js";

const big = "é".repeat(40_000);
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const sealed = (rest) => `{"crc":"${crc32(rest).toString(16).padStart(8, "0")}",${rest}\n`;

test("a journal is a header, a line for each event and a mark after each sync", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START });
  writer.append(event(1));
  expect(readdirSync(runs.runsDir)).not.toContain("run-r");
  await writer.flush(false);
  writer.append(event(2));
  await writer.flush(true);
  await writer.flush(true);
  await writer.close();
  expect(readFileSync(runs.journal, "utf8")).toBe(
    [
      '"format":"catalyst-journal","version":1,"startTime":"2026-01-02T03:04:05.006Z"}',
      '"seq":1,"event":{"type":"step","at":1}}',
      '"seq":2,"event":{"type":"step","at":2}}',
      '"synced":2}',
    ]
      .map(sealed)
      .join(""),
  );
});

test("without syncing, only the close leaves a mark", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START, sync: false });
  writer.append(event(1, { big }));
  await writer.flush(true);
  expect(readFileSync(runs.journal, "utf8")).not.toContain("synced");
  await writer.close();
  expect(readFileSync(runs.journal, "utf8")).toContain('"synced":1');
});

test("100,000 events come back in order, each as it was when appended", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START });
  const reused = event(0);
  for (; reused.at < 100_000; reused.at++) writer.append(reused);
  expect([...writer.events()].filter(({ at }, index) => at === index)).toHaveLength(100_000);
  await writer.close();
});

test("any JSON data comes back the same, with large values anywhere in it", async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(big, `\ud800${big}`, "x".repeat(40_000), "\u2028\r\n")),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "__proto__", "blobs", ""), tie("value")),
    ),
  }));
  const events = fc.sample(fc.tuple(value, value), { seed: 1, numRuns: 150 }).map(([a, b], n) => event(n, { a, b }));
  events.push(event(0, { deep: Array.from({ length: 20 }).reduce((inner) => [inner], big) }));
  const runs = runsFolder();
  await runs.record(events);
  expect(JSON.stringify(await runs.events()) === JSON.stringify(events)).toBe(true);
  expect(
    readFileSync(runs.journal, "utf8")
      .split("\n")
      .filter((line) => line.length > 70_000),
  ).toEqual([]);
});

test("an event that is not JSON data is refused, and the journal goes on", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START });
  expect(() => writer.append(event(1, { n: 1n }))).toThrow(/not JSON data/);
  writer.append(event(2));
  await writer.close();
  expect(await runs.events()).toEqual([event(2)]);
});

describe("large values", () => {
  test("one that is mentioned three times is stored once", async () => {
    const runs = runsFolder();
    await runs.record([event(1, { value: { stdout: big }, writes: { out: big } }), event(2, { big })]);
    expect(readdirSync(runs.path("run-r", "blobs"))).toHaveLength(1);
    expect(readFileSync(runs.journal).length).toBeLessThan(1000);
  });

  test.each([
    ["missing", (file) => rmSync(file), "BlobMissing"],
    ["changed", (file) => appendFileSync(file, " "), "BlobDamaged"],
  ])("a %s one names its line and file, and the run goes on once it is back", async (_how, spoil, code) => {
    const runs = runsFolder();
    await runs.record([event(1), event(2, { big })]);
    const blob = runs.path("run-r", "blobs", readdirSync(runs.path("run-r", "blobs"))[0]);
    const saved = readFileSync(blob);
    spoil(blob);
    await expect(runs.events()).rejects.toMatchObject({
      name: "StateError",
      code,
      message: expect.stringMatching(/^Line 4 .*blobs/),
    });
    writeFileSync(blob, saved);
    expect((await runs.events())[1].big).toBe(big);
  });

  test("a reference to a place that its event lacks is damage", async () => {
    const runs = runsFolder();
    await runs.record();
    appendFileSync(runs.journal, sealed('"seq":2,"event":{},"blobs":[{"at":["a","b"],"sha256":"0"}]}'));
    await expect(runs.events()).rejects.toMatchObject({ code: "JournalDamaged" });
  });

  test("no line cites one that could not be written", async () => {
    const runs = runsFolder();
    await runs.record();
    writeFileSync(runs.path("run-r", "blobs"), "a file in the folder's place");
    const writer = await runs.store.open("r");
    writer.append(event(2, { big }));
    await expect(writer.flush(true)).rejects.toMatchObject({ name: "StateError" });
    await expect(writer.close()).rejects.toMatchObject({ name: "StateError" });
    expect([await runs.events(), await runs.store.holder("r")]).toEqual([[event(1)], undefined]);
  });
});

describe("damage", () => {
  test("a change to any one byte is either refused with its line, or costs no event", async () => {
    const runs = runsFolder();
    await runs.record([event(1), event(2)]);
    const sound = readFileSync(runs.journal);
    const lastMark = sound.lastIndexOf('{"crc"');
    for (let at = 0; at < sound.length; at++) {
      for (const byte of [sound[at] ^ 1, 0, 10].filter((each) => each !== sound[at])) {
        writeFileSync(runs.journal, Buffer.from(sound).fill(byte, at, at + 1));
        const line = sound.toString("latin1", 0, at).split("\n").length + (byte === 10 && sound[at - 1] === 10 ? 1 : 0);
        if (at >= lastMark) expect(await runs.events()).toEqual([event(1), event(2)]);
        else await expect(runs.events()).rejects.toThrow(`Line ${at === 0 ? 1 : line} of`);
      }
    }
  });

  test.each([
    ["a changed value", (text) => text.replace('"at":2', '"at":7'), "JournalDamaged", /^Line 4 /],
    ["a deleted line", (text) => text.replace(/.*"at":2.*\n/, ""), "JournalDamaged", /^Line 4 /],
    ["a repeated line", (text) => text.replace(/.*"at":1.*\n/, "$&$&"), "JournalDamaged", /^Line 3 /],
    ["an emptied file", () => "", "JournalDamaged", /^Line 1 /],
    ["a newer format", (text) => text.replace('"version":1', '"version":2'), "JournalTooNew", /version 2/],
  ])("%s is refused, changes nothing, and the run goes on once it is mended", async (_what, spoil, code, message) => {
    const runs = runsFolder();
    await runs.record([event(1), event(2)]);
    const sound = readFileSync(runs.journal);
    edit(runs.journal, spoil);
    const before = runs.contents();
    const refusal = {
      name: "StateError",
      code,
      message: expect.stringMatching(message),
      guidance: expect.stringMatching(/try again/),
    };
    await expect(runs.store.open("r")).rejects.toMatchObject(refusal);
    expect(runs.contents()).toEqual(before);
    writeFileSync(runs.journal, sound);
    await (await runs.store.open("r")).close();
  });

  test("an unsynced tail that is cut or zeroed anywhere is dropped, and new events follow the sound ones", async () => {
    const runs = runsFolder();
    await runs.record();
    const synced = readFileSync(runs.journal);
    const lines = [2, 3].map((n) => sealed(`"seq":${n},"event":${JSON.stringify(event(n))}}`));
    const tail = Buffer.from(lines.join(""));
    for (let at = 0; at < tail.length; at++) {
      const whole = (end) => [1, ...[2, 3].filter((_, index) => end >= lines[0].length * (index + 1))];
      for (const [torn, kept] of [
        [tail.subarray(0, at), whole(at + 1)],
        [Buffer.from(tail).fill(0, at, at + 1), whole(at)],
      ]) {
        writeFileSync(runs.journal, Buffer.concat([synced, torn]));
        const writer = await runs.store.open("r", { sync: at % 10 === 0 });
        writer.append(event(9));
        await writer.close();
        expect((await runs.events()).map(({ at }) => at)).toEqual([...kept, 9]);
      }
    }
  });

  test("a tail stays until there is something to write, and whole lines of it are kept aside", async () => {
    const runs = runsFolder();
    await runs.record();
    appendFileSync(runs.journal, "torn\nlines");
    const before = runs.contents();
    await (await runs.store.open("r")).close();
    expect(runs.contents()).toEqual(before);
    const writer = await runs.store.open("r");
    writer.append(event(2));
    await writer.close();
    expect(Object.entries(runs.contents()).find(([name]) => name.includes("dropped"))[1]).toBe("torn\nlines");
  });

  test("CRLF, a byte order mark and blank lines are not damage", async () => {
    const runs = runsFolder();
    await runs.record([event(1), event(2)]);
    edit(runs.journal, (text) => `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`);
    const writer = await runs.store.open("r");
    writer.append(event(3));
    await writer.close();
    expect(await runs.events()).toEqual([1, 2, 3].map((n) => event(n)));
  });

  test.each([
    ["replaced", (file) => [copyFileSync(file, `${file}.new`), renameSync(`${file}.new`, file)]],
    ["added to", (file) => appendFileSync(file, "\n")],
  ])("the writer stops for good when its journal is %s", async (_how, change) => {
    const runs = runsFolder();
    const writer = await runs.store.create({ runId: "r", startTime: START });
    writer.append(event(1));
    await writer.flush(true);
    change(runs.journal);
    const before = runs.contents();
    writer.append(event(2));
    await expect(writer.flush(false)).rejects.toMatchObject({ name: "StateError", code: "JournalReplaced" });
    expect(runs.contents()).toEqual(before);
    await expect(writer.close()).rejects.toMatchObject({ code: "JournalReplaced" });
  });
});

test("a run that is committed to git reads the same in a clone that converts line ends", async () => {
  const runs = runsFolder();
  await runs.record([event(1, { big })], { state: { status: "paused" } });
  await runs.record([event(1)], { runId: "done", archive: true });
  const held = await runs.store.open("r");
  const env = { PATH: process.env.PATH, HOME: runs.root, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["-c", "core.autocrlf=true", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execFileSync("git", [...settings, ...args], { cwd: runs.root, env, stdio: "pipe" }).toString();
  for (const command of ["init", "add .", "commit -m run", "clone . clone"]) git(...command.split(" "));
  await held.close();
  expect(git("ls-files")).not.toMatch(/locks|history/);
  const runsDir = join(runs.root, "clone", ".xe", "runs");
  expect(readFileSync(join(runsDir, "run-r", "journal.jsonl"))).toEqual(readFileSync(runs.journal));
  const writer = await new FileRunStore({ runsDir }).open("r");
  expect([...writer.events()]).toEqual([event(1, { big })]);
  await writer.close();
});

test("steps that begin side by side share one sync, and none is told of it before its own event is marked", async () => {
  const runs = runsFolder();
  const writer = await runs.store.create({ runId: "r", startTime: START });
  const marks = () => readFileSync(runs.journal, "utf8").match(/"synced":\d+/g);
  const seen = Array.from({ length: 64 }, async (_, at) => {
    for (let turn = 0; turn < at; turn++) await null;
    writer.append({ type: "start", at, path: `${at}`, log: `${at}` });
    await writer.flush(true);
    return marks().join();
  });
  expect(new Set(await Promise.all(seen))).toEqual(new Set(['"synced":64']));
  await writer.close();
});
