// Start-up and the step benchmarks, of this checkout and of another in turns.
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cliOf, median, project, ROOT, row, START_UP, shown, timed, timesInside } from "./measure.mjs";

/** How many times the other checkout's time this one may take. */
const MOST = 1.1;
/** Node cannot tell how much CPU time a child took, and bash can. */
const TIME = 'TIMEFORMAT="%3R %3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1';

/** @typedef {(checkout: string) => import("./measure.mjs").Times} Measurement */

/**
 * A project that holds a copy of a checkout's command. The code cache is shaped by the first call that fills it, so
 * both sides must begin without one.
 * @type {(checkout: string) => string}
 */
function projectWithCommand(checkout) {
  const root = project(START_UP);
  /** @type {(name: string) => [string, string]} */
  const ends = (name) => [join(checkout, "packages", "cli", name), join(root, "packages", "cli", name)];
  for (const name of ["bin", "dist", "package.json"]) cpSync(...ends(name), { recursive: true });
  symlinkSync(...ends("node_modules"));
  return root;
}

/** @type {(...args: string[]) => Measurement} */
function command(...args) {
  /** @type {Record<string, string>} */
  const projects = {};
  return (checkout) => {
    const isFirst = !projects[checkout];
    projects[checkout] ??= projectWithCommand(checkout);
    const root = projects[checkout];
    if (isFirst && args[0] === "status") timed(root, [process.execPath, cliOf(root), "run", "one.yaml"]);
    const { stdout } = timed(root, ["bash", "-c", TIME, "-", process.execPath, cliOf(root), ...args]);
    const [wall = 0, user = 0, system = 0] = stdout.split(" ").map((seconds) => Number(seconds) * 1000);
    return { wall, cpu: user + system };
  };
}

/** @type {(other: string) => Record<string, () => void>} */
export function compareWith(other) {
  if (!existsSync(cliOf(other))) throw new Error(`${other} is not a checkout of Catalyst.`);

  /** @type {(work: string, rounds: number, measure: Measurement) => void} */
  function compare(work, rounds, measure) {
    // They take turns at going first, too. The first round fills the caches, and does not count.
    const pairs = Array.from({ length: rounds + 1 }, (_, round) =>
      round % 2 ? { ours: measure(ROOT), theirs: measure(other) } : { theirs: measure(other), ours: measure(ROOT) },
    ).slice(1);
    for (const [clock, name] of /** @type {const} */ ([
      ["wall", "wall time"],
      ["cpu", "CPU time"],
    ])) {
      // The two of one round met the same machine, so their ratio is steadier than either.
      const ratio = median(pairs.map(({ ours, theirs }) => ours[clock] / theirs[clock]));
      row(
        `${work}, ${name}`,
        shown(median(pairs.map(({ ours }) => ours[clock]))),
        `The other checkout, ${shown(median(pairs.map(({ theirs }) => theirs[clock])))}`,
        [`${ratio.toFixed(3)} times; at most ${MOST}`, ratio <= MOST],
      );
    }
  }

  return {
    start() {
      compare("`catalyst run` of one `bash` step", 101, command("run", "one.yaml"));
      compare("`catalyst guide --next`", 101, command("guide", "guided.yaml", "--next"));
      compare("`catalyst validate`", 101, command("validate", "one.yaml"));
      compare("`catalyst status`", 101, command("status"));
    },
    var() {
      compare("A `var` step, in a loop of 1,000", 15, (checkout) => timesInside("var", 1000, checkout));
      compare("A `var` step, in a loop of 10,000", 15, (checkout) => timesInside("var", 10_000, checkout));
    },
    bash: () => compare("A `bash` step, in a loop of 1,000", 7, (checkout) => timesInside("bash", 1000, checkout)),
  };
}
