import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, test, vi } from "vitest";
import { LockManager } from "../../src/index.js";
import { event, runsFolder, START, stateOf } from "../runs-folder.js";

const age = (file, seconds) => utimesSync(file, Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);

/** Opens the run "r", and rewrites its lock as if another process held it. */
async function heldBy(change, options = {}) {
  const runs = runsFolder(options);
  await runs.record();
  const writer = await runs.store.open("r");
  const file = runs.path("locks/run-r.lock", readdirSync(runs.path("locks/run-r.lock"))[0]);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...change }));
  return { ...runs, writer, file };
}

describe("a run's lock", () => {
  test("refuses a second writer and names the first, until that closes", async () => {
    const { store, writer, file } = await heldBy({});
    if (process.platform === "linux") age(file, 3600);
    expect(await store.holder("r")).toMatchObject({ pid: process.pid, host: hostname() });
    await expect(store.open("r")).rejects.toMatchObject({
      code: "RunLocked",
      message: expect.stringContaining(`${process.pid}`),
    });
    await expect(store.create({ runId: "r", startTime: START })).rejects.toMatchObject({ code: "RunIdTaken" });
    await writer.close();
    await (await store.open("r")).close();
  });

  test.each([
    ["on another machine", { host: "elsewhere" }],
    ["in another container", { pidSpace: "pid:[1]" }],
    ["on a system that gives no start times", { began: undefined }],
  ])("of a holder %s lasts until its TTL, and that holder then stops", async (_where, change) => {
    const { store, writer, file, events } = await heldBy(change);
    age(file, 50);
    await expect(store.open("r")).rejects.toMatchObject({ code: "RunLocked" });
    age(file, 70);
    const next = await store.open("r");
    writer.append(event(2));
    await expect(writer.close()).rejects.toMatchObject({ name: "StateError", code: "RunLockLost" });
    expect([await events(), (await store.holder("r")).pid]).toEqual([[event(1)], process.pid]);
    await next.close();
  });

  test.runIf(process.platform === "linux").each([
    ["whose pid is now another's", { began: "1" }],
    ["that is gone", { pid: 2 ** 22 + 1 }],
  ])("of a process %s is free at once", async (_which, change) => {
    expect(await (await heldBy(change)).store.holder("r")).toBeUndefined();
  });

  test("from before a restart is free, at once where the machine has an id", async () => {
    const { store, file } = await heldBy({ boot: "earlier" });
    if (!JSON.parse(readFileSync(file, "utf8")).machine) age(file, 70);
    expect(await store.holder("r")).toBeUndefined();
  });

  test("that a power cut emptied is free", async () => {
    const { store, file } = await heldBy({});
    writeFileSync(file, "");
    await (await store.open("r")).close();
    expect(await store.holder("r")).toBeUndefined();
  });

  test("is kept fresh while it is held", async () => {
    const { writer, file } = await heldBy({}, { lockTtl: 40 });
    age(file, 3600);
    await vi.waitFor(() => expect(statSync(file).mtimeMs).toBeGreaterThan(Date.now() - 60_000), 10_000);
    await writer.close();
  });

  test("that is a plain file, as the original Catalyst leaves it, lasts until its TTL", async () => {
    const runs = runsFolder();
    await runs.record();
    writeFileSync(runs.path("locks/run-r.lock"), "{}");
    await expect(runs.store.open("r")).rejects.toMatchObject({ code: "RunLocked" });
    age(runs.path("locks/run-r.lock"), 70);
    await (await runs.store.open("r")).close();
  });
});

describe("named locks", () => {
  test("are taken all or none, and the refusal names the holder", async () => {
    const locks = new LockManager({ runsDir: runsFolder().runsDir });
    await locks.acquire(["db", "../prod"], "a");
    await locks.acquire(["db", "db"], "a");
    await locks.acquire([], "b");
    const refusal = { code: "ResourceLocked", message: expect.stringMatching(/"db" is held by run a/) };
    await expect(locks.acquire(["cache", "db"], "b")).rejects.toMatchObject(refusal);
    await locks.acquire(["cache"], "c");
    await locks.release("b", ["db"]);
    await locks.release("a", ["../prod"]);
    await locks.acquire(["../prod"], "b");
    await expect(locks.acquire(["db"], "b")).rejects.toMatchObject(refusal);
    await locks.release("a");
    await locks.acquire(["db"], "b");
    await expect(locks.acquire(["x"], "../a")).rejects.toMatchObject({ code: "InvalidRunId" });
  });

  test.each([
    ["paused", true],
    ["running", false],
    ["interrupted", true],
    ["failed", false],
  ])("of a run that no process holds and is %s are kept: %s", async (status, kept) => {
    const { store } = runsFolder();
    const writer = await store.create({ runId: "r", startTime: START });
    const tryOther = () =>
      store.locks.acquire(["db"], "other").then(
        () => "taken",
        ({ code }) => code,
      );
    await store.locks.acquire(["db"], "r");
    expect(await tryOther()).toBe("ResourceLocked");
    writer.append(event(1));
    await writer.saveSnapshot(stateOf("r", { status }));
    await writer.close();
    expect(await tryOther()).toBe(kept ? "ResourceLocked" : "taken");
  });

  test("wait for another process that is changing them", async () => {
    const { store, path } = runsFolder();
    mkdirSync(path("locks/resources.lock"), { recursive: true });
    writeFileSync(path("locks/resources.lock/other.json"), JSON.stringify({ pid: 1, host: "elsewhere" }));
    const taken = store.locks.acquire(["db"], "a");
    expect(readdirSync(path("locks"))).not.toContain("resources.json");
    rmSync(path("locks/resources.lock"), { recursive: true });
    await taken;
    expect(readdirSync(path("locks"))).toContain("resources.json");
  });

  test("say what to do when their file is damaged", async () => {
    const { store, path } = runsFolder();
    await store.locks.acquire(["db"], "a");
    writeFileSync(path("locks/resources.json"), "[");
    await expect(store.locks.acquire(["db"], "b")).rejects.toMatchObject({
      code: "StateCorrupted",
      guidance: expect.stringMatching(/^Delete/),
    });
  });
});

describe("a named lock says only what is so", () => {
  test("a run whose journal says that it paused holds it, though its snapshot was never written", async () => {
    const { store, record } = runsFolder();
    await record([{ type: "end", at: 1, status: "paused" }], { state: { status: "running" } });
    await store.locks.acquire(["db"], "r");
    await expect(store.locks.acquire(["db"], "other")).rejects.toMatchObject({ code: "ResourceLocked" });
  });

  test("a new run gets neither the claims nor the messages of an earlier one with its id", async () => {
    const { store } = runsFolder();
    const refused = await store.create({ runId: "r", startTime: START });
    await store.locks.acquire(["db"], "r");
    await store.send("r", { type: "cancel" });
    await refused.close();
    const next = await store.create({ runId: "r", startTime: START });
    await store.locks.acquire(["db"], "other");
    await next.receive(async () => expect.unreachable());
    await next.close();
  });

  test("one that no run holds names its process, and not a run to cancel", async () => {
    const { store } = runsFolder();
    await store.locks.acquire(["db"], "no-run");
    await expect(store.locks.acquire(["db"], "other")).rejects.toMatchObject({
      guidance: expect.stringContaining(`stop process ${process.pid}`),
    });
  });
});
