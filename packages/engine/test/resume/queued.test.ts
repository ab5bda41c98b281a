import { join } from "node:path";
import { FileRunStore } from "@catalyst/persistence";
import { scratchFolder, until } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { workbench } from "../workbench.js";

const onDisk = () => new FileRunStore({ runsDir: join(scratchFolder(), "runs") });

test("a queued run is stored without its locks, and a resume begins it once they are free", async () => {
  const store = onDisk();
  const bench = workbench("locks: [db]\nsteps: [{work: a}, {checkpoint: Go?}]", { store });
  const watch = await bench.engine().watch();
  const holder = await bench.run();
  const queued = await bench.run({}, { queued: true });
  expect([queued.status, queued.waiting[0].kind, bench.ran]).toEqual(["paused", "queued", ["a"]]);
  expect((await watch.next()).changed.map(({ waiting }) => waiting[0].kind).sort()).toEqual(["approval", "queued"]);
  watch.close();

  const begin = () => bench.engine().resume(queued.runId, { unchanged: true, waitForLock: true, unlessLocked: true });
  await expect(begin()).rejects.toMatchObject({ code: "ResourceLocked" });
  await bench.engine().cancel(holder.runId);
  expect([(await begin()).waiting[0].kind, bench.ran]).toEqual(["approval", ["a", "a"]]);
});

test("a child still waits for its lock, and says so", async () => {
  const store = onDisk();
  const files = { main: "steps: [{playbook: child}]", child: "locks: [db]\nsteps: [{work: a}]" };
  const bench = workbench(files, { store });
  await store.locks.acquire(["db"], "other");
  const { runId } = await bench.run({}, { queued: true });
  const onEvent = (event) => bench.events.push(event);
  const ended = bench.engine().resume(runId, { waitForLock: true, unlessLocked: true, onEvent });
  await until(() => bench.events.some(({ lock }) => lock));
  await store.locks.release("other");
  expect((await ended).status).toBe("completed");
});

test("a result that is kept after an edit is reported with the text that ran", async () => {
  const bench = workbench("steps: [{name: one, work: old}, {checkpoint: Go?}, {work: early}]");
  await bench.run();
  bench.edit("work: old", "work: new");
  bench.edit("work: early", "work: late");
  await bench.approve(undefined, { keep: true });
  const { steps } = await bench.report();
  expect([steps[0].config, steps[0].value, steps.at(-1).label]).toEqual([{ id: "old" }, "old", "work: late"]);
});
