import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { inTurn } from "../../src/locks/in-turn.js";
import { runsFolder } from "../runs-folder.js";

test("work of one name never overlaps, also after some of it fails", async () => {
  const { runsDir } = runsFolder();
  const seen: string[] = [];
  const work = (fails) =>
    inTurn(runsDir, "push", async () => {
      seen.push("in");
      await sleep(20);
      seen.push("out");
      if (fails) throw new Error("It failed.");
    });
  const ends = await Promise.allSettled([work(true), work(false), work(false)]);
  expect(ends.map(({ status }) => status)).toEqual(["rejected", "fulfilled", "fulfilled"]);
  expect(seen).toEqual(["in", "out", "in", "out", "in", "out"]);
});

test("a holder that takes minutes is named, and not waited for", async () => {
  const { runsDir } = runsFolder();
  await inTurn(runsDir, "push", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 180_000 });
    onTestFinished(() => void vi.useRealTimers());
    await expect(inTurn(runsDir, "push", async () => {})).rejects.toThrow(`Process ${process.pid}`);
  });
});
