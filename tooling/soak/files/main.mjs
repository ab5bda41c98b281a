// Kills real runs while they take snapshots, roll back, merge and remove worktrees. After resuming, the files must equal
// those of a run that was left alone, and all that is the user's must be as it was.
//
//   --kills N, --seed N, --jobs N   how many kills, which ones, and how many runs go at once
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { runCommand } from "../command.mjs";
import { soak } from "../drive.mjs";
import { filesOf, storesSecret, tracesOf, usersOwn } from "./state.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const cli = join(here, "..", "..", "..", "packages", "cli", "bin", "catalyst.js");
const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    jobs: { type: "string", default: "2" },
  },
});
const totals = { kills: 0, runs: 0, caught: /** @type {Record<string, number>} */ ({}) };
const wantsKills = () => totals.kills < Number(values.kills) && !process.exitCode;

/** @typedef {{outputs: unknown, files: Record<string, string>, milliseconds: number}} Whole What a run that is left alone does. */

/** Without `whole`, the run is left alone. @type {(home: string, random: () => number, whole?: Whole) => Promise<Whole>} */
async function runToEnd(home, random, whole) {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const place = { cwd: join(home, "project"), env };
  mkdirSync(place.cwd);
  cpSync(join(here, "files.yaml"), join(home, "files.yaml"));
  await promisify(execFile)("bash", ["--norc", join(here, "world.sh")], place);
  const [before, began] = [usersOwn(place), Date.now()];

  let args = ["run", "../files.yaml", "--run-id", "r"];
  for (let kills = 0; ; kills++) {
    // Lives get longer, so that on a busy machine too the slowest stretch is got through.
    const longest = ((whole?.milliseconds ?? 0) / 8) * (1 + kills / 20);
    const kill = { lines: 1, after: random() * longest, lead: 0, withChildren: random() < 0.5 };
    const started = Date.now();
    const { result, killed, pid } = await runCommand(
      [cli, ...args],
      place,
      whole && wantsKills() ? { signal: "SIGKILL", ...kill } : undefined,
    );
    if (killed) {
      totals.kills++;
      for (const what of tracesOf(place, pid, started)) totals.caught[what] = (totals.caught[what] ?? 0) + 1;
      args = ["resume", "r"];
      continue;
    }
    assert.equal(result?.status, "completed", `"${args.join(" ")}" gave ${JSON.stringify(result)}`);
    const ended = { outputs: result?.outputs, files: filesOf(place), milliseconds: Date.now() - began };
    if (whole) assert.deepEqual([ended.outputs, ended.files], [whole.outputs, whole.files]);
    assert.deepEqual(usersOwn(place), before);
    assert.ok(!storesSecret(place), "An ignored file or .env was stored.");
    if (whole) totals.runs++;
    return ended;
  }
}

const seconds = await soak(values, wantsKills, runToEnd);
if (!process.exitCode) {
  const caught = Object.entries(totals.caught).map(([what, count]) => `${count} ${what}`);
  console.log(
    `${totals.kills} kills over ${totals.runs} runs, in ${seconds} s, with no difference.`,
    `Seen to be cut short: ${caught.join(", ") || "nothing"}.`,
  );
}
