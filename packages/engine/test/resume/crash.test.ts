import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FileRunStore } from "@catalyst/persistence";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { finish, randomFrom, randomPlaybooks, World } from "../random-playbook.js";
import { workbench } from "../workbench.js";

/** The test decides itself what a crash keeps, so a real disk would only make it slow. */
const IN_MEMORY = existsSync("/dev/shm") ? "/dev/shm" : tmpdir();

/** Runs a playbook on real files, and notes before each journal write what a crash there would have left. */
async function record(files, runsDir: string, world: World) {
  const store = new FileRunStore({ runsDir });
  const size = () => statSync(join(runsDir, "run-r", "journal.jsonl"), { throwIfNoEntry: false })?.size ?? 0;
  const moments = [];
  let [begun, synced] = [0, 0];
  for (const method of ["create", "open"]) {
    const real = store[method].bind(store);
    store[method] = async (...args) => {
      const writer = await real(...args);
      const [append, flush, close] = [writer.append.bind(writer), writer.flush.bind(writer), writer.close.bind(writer)];
      writer.append = (event) => {
        if (begun) moments.push({ world: world.copy(), synced: Math.max(begun, synced), written: size() });
        append(event);
        void flush(false);
        if (event.type === "playbook") begun ||= size();
      };
      writer.flush = async (sync) => {
        const flushed = flush(sync);
        if (sync) synced = size();
        await flushed;
      };
      writer.close = () => close({ archive: false });
      return writer;
    };
  }
  const result = await finish(world.equip(workbench(files, { store })), world);
  return { result, moments, journal: readFileSync(join(runsDir, "run-r", "journal.jsonl")) };
}

test("a crash at any journal write, with the unsynced tail kept, lost or torn, changes no output and repeats no effect", async () => {
  const base = mkdtempSync(join(IN_MEMORY, "catalyst-crash-"));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const seen = { crashes: 0, unknown: 0 };

  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const files = randomPlaybooks(seed);
      fc.pre(Object.values(files).join().length < 2600);
      const random = randomFrom(seed);
      const whole = new World(seed);
      const { result: expected, moments, journal } = await record(files, mkdtempSync(join(base, "whole-")), whole);

      fc.pre(moments.length < 90);
      for (const { world: before, synced, written } of moments) {
        for (const cut of new Set([written, synced, synced + random(written - synced + 1)])) {
          const runsDir = join(base, `crash-${seen.crashes++}`);
          mkdirSync(join(runsDir, "run-r"), { recursive: true });
          writeFileSync(join(runsDir, "run-r", "journal.jsonl"), journal.subarray(0, cut));
          const world = before.copy();
          const retried = [];
          const bench = world.equip(workbench(files, { store: new FileRunStore({ runsDir }) }));
          const actual = await finish(bench, world, { resume: true, sync: false }, retried);
          rmSync(runsDir, { recursive: true });

          seen.unknown += retried.length;
          expect(actual).toEqual(expected);
          const times = (calls, call) => calls.filter((other) => other === call).length;
          expect(new Set(world.calls)).toEqual(new Set(whole.calls));
          for (const call of new Set(world.calls)) {
            const [action, step] = call.split(" ");
            if (action === "again" || step.includes("/gates/")) continue;
            expect(times(world.calls, call), call).toBeLessThanOrEqual(times(whole.calls, call) + times(retried, step));
          }
        }
      }
    }),
    { seed: 5, numRuns: Number(process.env.PROPERTY_RUNS ?? 10), endOnFailure: true },
  );
  expect(seen.unknown).toBeGreaterThan(20);
  expect(seen.crashes).toBeGreaterThan(500);
}, 3_600_000);
