import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** @type {(checkout: string) => string} */
export const cliOf = (checkout) => join(checkout, "packages", "cli", "bin", "catalyst.js");
export const CLI = cliOf(ROOT);

export const START_UP = {
  "one.yaml": "name: one\nsteps:\n  - bash: 'true'\n",
  "guided.yaml": `name: guided\nsteps:\n${Array.from({ length: 50 }, (_, at) => `  - { id: s${at}, goal: Do it }`).join("\n")}\n`,
};

/** @typedef {{wall: number, cpu: number}} Times In milliseconds. */

// Beside the checkout, since the temporary folder may be in memory, where a sync is free.
mkdirSync(join(ROOT, ".tools"), { recursive: true });
const scratch = mkdtempSync(join(ROOT, ".tools", "bench-"));
// PostgreSQL may run as another user.
chmodSync(scratch, 0o711);
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** @type {(files?: Record<string, string>) => string} */
export function project(files = {}) {
  const root = mkdtempSync(join(scratch, "project-"));
  mkdirSync(join(root, ".xe"));
  // A repository of its own, since runs are kept in the git folder too, and the checkout's must not fill up.
  spawnSync("git", ["init", "--quiet", "--template="], { cwd: root });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return root;
}

/** @type {(values: number[]) => number} */
export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/**
 * Runs a program to its end, and gives its wall time and its output. Not with execa, whose own work would be timed too.
 * @type {(cwd: string, command: string[], codes?: number[]) => {milliseconds: number, stdout: string}}
 */
export function timed(cwd, [command = "", ...args], codes = [0]) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { PATH: process.env.PATH, HOME: scratch },
  });
  const milliseconds = performance.now() - began;
  if (!codes.includes(status ?? -1))
    throw new Error(`${command} ${args.join(" ")} exited with ${status}:\n${(stdout + stderr).slice(-2000)}`);
  return { milliseconds, stdout };
}

/**
 * The median of each measurement. They take turns, so that a slow moment of the machine falls on all alike.
 * @type {(rounds: number, ...measurements: (() => number)[]) => number[]}
 */
export function medians(rounds, ...measurements) {
  const samples = Array.from({ length: rounds }, () => measurements.map((measure) => measure()));
  return measurements.map((_, at) => median(samples.map((sample) => sample[at] ?? Number.NaN)));
}

/**
 * Runs one task of `inside.mjs` in a new process, and gives what it measured there.
 * @type {(task: string, count: number, checkout: string) => Times}
 */
export function timesInside(task, count, checkout) {
  const script = join(ROOT, "tooling", "bench", "inside.mjs");
  return JSON.parse(timed(project(), [process.execPath, script, task, String(count), checkout]).stdout);
}

/** The wall time of such a task, in this checkout. @type {(task: string, count?: number) => number} */
export const inside = (task, count = 0) => timesInside(task, count, ROOT).wall;

/** @type {(work: string, figure: string, baseline?: string, verdict?: [ratio: string, met: boolean]) => void} */
export function row(work, figure, baseline = "", verdict = undefined) {
  console.log(
    `| ${work} | ${figure} | ${baseline} | ${verdict ? `${verdict[0]}${verdict[1] ? "" : " (missed)"}` : ""} |`,
  );
}

/** @type {(figure: number, baseline: number, most: number) => [string, boolean]} */
export const within = (figure, baseline, most) => [
  `${(figure / baseline).toFixed(most < 1.2 ? 3 : 2)} times; at most ${most}`,
  figure / baseline <= most,
];

/** @type {(milliseconds: number) => string} */
export function shown(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return milliseconds < 0.5 ? `${(milliseconds * 1000).toFixed(0)} µs` : `${milliseconds.toPrecision(3)} ms`;
}
