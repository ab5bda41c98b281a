// Kills real runs at random moments, runs git's commands between and within their steps, and checks that each ends as
// one that was left alone.
//
//   --kills N, --seed N, --jobs N   how many kills, which ones, and how many runs go at once
//   --checkout FOLDER               another built checkout, to try in place of this one
//   --signals SIGKILL,SIGTERM       the kinds of kill
//   --no-git, --no-secrets          leave those out, to tell one fault from another
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { checkCalls, checkNoSecrets, checkRepeats } from "./checks.mjs";
import { runCommand } from "./command.mjs";
import { soak } from "./drive.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    jobs: { type: "string", default: "4" },
    checkout: { type: "string", default: join(here, "..", "..") },
    signals: { type: "string", default: "SIGKILL,SIGTERM" },
    "no-git": { type: "boolean", default: false },
    "no-secrets": { type: "boolean", default: false },
  },
});
const cli = resolve(values.checkout, "packages", "cli", "bin", "catalyst.js");
const signals = /** @type {("SIGKILL" | "SIGTERM")[]} */ (values.signals.split(","));
const SECRETS = { variable: "hush-of-the-environment", input: "hush-of-an-input", step: "hush-of-a-step" };
const totals = { SIGKILL: 0, SIGTERM: 0, runs: 0, retries: 0, disturbances: 0 };
const wantsKills = () => totals.SIGKILL + totals.SIGTERM < Number(values.kills) && !process.exitCode;

/** A repository, in a home folder that holds all that git must not touch. @type {(home: string) => Promise<void>} */
async function makeWorld(home) {
  mkdirSync(join(home, "project"));
  for (const file of ["soak.yaml", "disturb.sh"]) cpSync(join(here, file), join(home, file));
  writeFileSync(
    join(home, ".gitconfig"),
    "[user]\nname = Soak\nemail = soak@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n",
  );
  await bash(home, [
    "-c",
    "git init -q -b main --template= && git commit -q --allow-empty -m Begin && git branch other",
  ]);
}

/** @type {(home: string) => {cwd: string, env: NodeJS.ProcessEnv}} */
function placeIn(home) {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1", SOAK_TOKEN: SECRETS.variable };
  return { cwd: join(home, "project"), env };
}

/** @type {(home: string, args: string[]) => Promise<unknown>} */
function bash(home, args) {
  return promisify(execFile)("bash", ["--norc", ...args], placeIn(home));
}

/** @type {(home: string, name: string) => string[]} */
function linesOf(home, name) {
  return existsSync(join(home, name)) ? readFileSync(join(home, name), "utf8").trim().split("\n") : [];
}

/** @typedef {{outputs: unknown, calls: string[]}} Whole What a run that is left alone does. */

/** Without `whole`, the run is left alone. @type {(home: string, random: () => number, whole?: Whole) => Promise<Whole>} */
async function runToEnd(home, random, whole) {
  await makeWorld(home);
  const pick = (/** @type {number} */ count) => Math.floor(random() * count);
  const withGit = whole !== undefined && !values["no-git"];
  const disturb = async () => {
    // A git that was killed leaves its lock.
    rmSync(join(home, "project", ".git", "index.lock"), { force: true });
    if (withGit) await bash(home, [join(home, "disturb.sh"), String(pick(1000))]);
  };
  /** @type {(args: string[], kill?: import("./command.mjs").Kill) => Promise<import("./command.mjs").Ending>} */
  const catalyst = async (args, kill) => {
    // The secret step gives one field that differs each time, and is a digit of a value that is no secret.
    writeFileSync(
      join(home, "vault"),
      JSON.stringify({ key: SECRETS.step, env: "prod", left: whole ? `${4 + pick(2)}` : "5" }),
    );
    const ending = await runCommand([cli, ...args, "-i", `password=${SECRETS.input}`], placeIn(home), kill);
    checkNoSecrets(join(home, "project"), values["no-secrets"] ? [] : Object.values(SECRETS));
    return ending;
  };

  /** @type {string[]} */
  const retried = [];
  let startUp = 0;
  const inputs = [`disturbance=${withGit ? pick(1000) : -1}`, `vault=${!values["no-secrets"]}`];
  let args = ["run", "../soak.yaml", "--run-id", "r", ...inputs.flatMap((input) => ["-i", input])];
  let outputs;
  for (let unharmed = 0; ; ) {
    const signal = signals[pick(signals.length)] ?? "SIGKILL";
    // One in five comes while the run is being opened and mended, just before its first word.
    const moment =
      args[0] !== "run" && pick(5) === 0
        ? { lines: 0, after: (0.7 + 0.3 * random()) * startUp }
        : { lines: 1 + pick(10), after: pick(15) };
    const ending = await catalyst(args, whole && wantsKills() ? { signal, ...moment, lead: pick(50) } : undefined);
    const { result, killed } = ending;
    startUp = ending.startUp || startUp;
    if (killed) totals[signal]++;
    unharmed = killed ? 0 : unharmed + 1;
    assert.ok(unharmed < 20, `It does not come to an end: ${JSON.stringify(result)}`);
    const calls = linesOf(home, "calls");
    if (whole) checkRepeats(calls, whole.calls, retried);
    outputs = result?.status === "completed" ? result.outputs : undefined;
    // It may have ended just before it was killed, and its history been cleaned away since.
    const hasEnded =
      ["RunEnded", "RunNotFound"].includes(result?.error?.code ?? "") && calls.includes(whole?.calls.at(-1) ?? "");
    if (outputs || hasEnded) break;

    const isExpected = !result || result.status === "paused" || (killed && !result.error);
    assert.ok(isExpected, `"${args.join(" ")}" gave ${JSON.stringify(result)}`);
    // A command that is killed fills no code cache, and without one each start takes twice as long.
    if (!whole && args[0] === "run") await catalyst(["resume", "r"]);
    const waits = result?.status === "paused" ? (result.waiting ?? []) : [];
    const unknown = waits.filter(({ kind }) => kind === "outcome-unknown").map(({ step }) => step);
    retried.push(...unknown);
    args =
      waits[0] && unknown.length === 0
        ? ["approve", "r", waits[0].step]
        : ["resume", "r", ...unknown.flatMap((step) => ["--retry", step])];
    if (pick(2) === 0) await disturb();
  }

  const calls = linesOf(home, "calls");
  if (!whole) return { outputs, calls };
  if (outputs) assert.deepEqual(outputs, whole.outputs);
  checkCalls(calls, whole.calls, retried);
  if (withGit) await bash(home, ["-c", "git clean -qfdx; git reset -q --hard"]).catch(() => {});
  const { result } = await catalyst(["resume", "r"]);
  assert.ok(
    result?.status === "completed" || /^Run(Ended|NotFound)$/.test(result?.error?.code ?? ""),
    `An ended run came back: ${JSON.stringify(result)}`,
  );
  assert.deepEqual(linesOf(home, "calls"), calls, "An ended run came back.");
  totals.runs++;
  totals.retries += retried.length;
  totals.disturbances += linesOf(home, "disturbed").length;
  return whole;
}

const seconds = await soak(values, wantsKills, runToEnd);
if (!process.exitCode) {
  const { SIGKILL, SIGTERM, runs, retries, disturbances } = totals;
  console.log(
    `${SIGKILL + SIGTERM} kills (${SIGKILL} SIGKILL, ${SIGTERM} SIGTERM) and ${disturbances} disturbances of the tree over ${runs} runs, in ${seconds} s:`,
    `no changed value, no secret on disk, and no repeat beyond ${retries} retries on request.`,
  );
}
