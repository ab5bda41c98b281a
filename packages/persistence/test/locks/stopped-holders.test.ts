import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { commit, git, isAlive } from "@catalyst/test-support";
import { expect, onTestFinished, test } from "vitest";
import { event, runsFolder, stateOf } from "../runs-folder.js";

const machine = { isRunning: ({ pid }) => isAlive(pid) };

async function killedWith(events) {
  const runs = runsFolder();
  await runs.record(events);
  await runs.store.locks.acquire(["db"], "r");
  return runs;
}

test("a killed run keeps its lock for as long as one of its steps lives", async () => {
  const [ended, living] = [0, 1].map(() => spawn("sleep", ["600"]));
  onTestFinished(() => void [ended, living].map((child) => child.kill()));
  const { store } = await killedWith([
    { type: "end", at: 1, status: "paused" },
    { type: "resume", at: 2 },
    { type: "process", at: 3, path: "started-a-daemon", process: { pid: ended.pid } },
    { type: "result", at: 4, path: "started-a-daemon" },
    { type: "process", at: 5, path: "migrate", process: { pid: living.pid } },
    { type: "process", at: 6, path: "migrate", process: { pid: living.pid } },
    event(7),
  ]);
  await expect(store.locks.acquire(["db"], "next", machine)).rejects.toMatchObject({
    code: "ResourceLocked",
    message: expect.stringContaining(`"migrate" is still running as process ${living.pid}`),
  });
  living.kill();
  await once(living, "exit");
  await store.locks.acquire(["db"], "next", machine);
});

test("a run that cannot be read keeps its lock, since it may be paused", async () => {
  const { store, journal } = await killedWith([event(1), event(2)]);
  writeFileSync(journal, "not a journal\nat all\n");
  await expect(store.locks.acquire(["db"], "next", machine)).rejects.toMatchObject({ code: "ResourceLocked" });
});

test("an old copy that git brings back does not get the lock of a run that has ended", async () => {
  const { root, store, record } = runsFolder();
  git(root, "init");
  await record([event(1)], { state: { status: "paused" } });
  commit(root, {});
  await store.locks.acquire(["db"], "r");
  const writer = await store.open("r");
  writer.append(event(2));
  await writer.saveSnapshot(stateOf("r"));
  await writer.close({ archive: true });
  await store.prune(0);
  git(root, "reset", "--hard");
  await store.locks.acquire(["db"], "next", machine);
  await expect(store.locks.acquire(["db"], "third", machine)).rejects.toThrow("held by run next");
});
