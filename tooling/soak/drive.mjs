// Does one run that is left alone, and then disturbed ones until there have been enough kills.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomFrom } from "./random.mjs";

/**
 * A run that fails a check leaves its folder, and sets the exit code. Gives the seconds that it all took.
 * @template Whole What a run that is left alone does.
 * @param {{seed: string, jobs: string}} options
 * @param {() => boolean} wantsKills
 * @param {(home: string, random: () => number, whole?: Whole) => Promise<Whole>} runToEnd
 */
export async function soak({ seed, jobs }, wantsKills, runToEnd) {
  /** @type {(number: number, whole?: Whole) => Promise<Whole | undefined>} */
  const inNewHome = async (number, whole) => {
    const home = mkdtempSync(join(tmpdir(), "catalyst-soak-"));
    try {
      const ended = await runToEnd(home, randomFrom(Number(seed) * 100_003 + number), whole);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
      return ended;
    } catch (error) {
      console.error(`Run ${number}, in ${home}: ${Object(error).message}`);
      process.exitCode = 1;
      return undefined;
    }
  };

  const began = performance.now();
  const whole = await inNewHome(0);
  let started = 0;
  await Promise.all(
    Array.from({ length: Number(jobs) }, async () => {
      while (wantsKills()) await inNewHome(++started, whole);
    }),
  );
  return Math.round((performance.now() - began) / 1000);
}
