// Measures each figure beside its baseline, and prints a Markdown table. Name sections to run only those.
// With `--against <a built checkout>`, the baseline of start-up and of the steps is that checkout.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compareWith } from "./compare.mjs";
import { measureGrowth, measureLongRuns, measureWaits } from "./growth.mjs";
import { CLI, inside, medians, project, row, START_UP, shown, timed, within } from "./measure.mjs";
import { measureBash, measureEffects, measureFiles, measureVar } from "./steps.mjs";

const NODE = process.execPath;

const ACTION = `import type { PlaybookAction } from "@catalyst/definition";
export class GreetAction implements PlaybookAction<{ name: string }> {
  async execute({ name }: { name: string }) {
    return { value: \`Hello, \${name}\` };
  }
}
`;

/** The least that any durable engine on Node does: it syncs a line and starts bash, for each of its arguments. */
const BARE = `
const { fdatasyncSync, openSync, writeSync } = require("node:fs");
const journal = openSync("journal", "a");
function next([command, ...rest]) {
  writeSync(journal, "a line");
  fdatasyncSync(journal);
  if (command) require("node:child_process").spawn("bash", ["-c", command], { stdio: ["ignore", "pipe", "pipe"] }).on("close", () => next(rest));
}
next(process.argv.slice(2));
`;

/** @type {(cwd: string, ...args: string[]) => number} */
const catalyst = (cwd, ...args) => timed(cwd, [NODE, CLI, ...args], [0, 3]).milliseconds;

/** @type {Record<string, () => void | Promise<void>>} */
const SECTIONS = {
  effect: measureEffects,
  var: measureVar,
  bash: measureBash,
  file: measureFiles,
  start() {
    const cwd = project({ ...START_UP, "bare.cjs": BARE });
    const withModule = project({ ...START_UP, ".xe/actions/greet.ts": ACTION });
    const measurements = [
      () => catalyst(withModule, "run", "one.yaml"),
      () => catalyst(cwd, "run", "one.yaml"),
      () => catalyst(cwd, "guide", "guided.yaml", "--next"),
      () => timed(cwd, [NODE, "bare.cjs", "true"]).milliseconds,
      () => timed(cwd, [NODE, "-e", "0"]).milliseconds,
    ];
    medians(2, ...measurements);
    const [extended = 0, run = 0, next = 0, bare = 0, baseline = 0] = medians(61, ...measurements);
    row(
      "`catalyst run` of one `bash` step",
      shown(run),
      `\`node -e 0\`, ${shown(baseline)}`,
      within(run, baseline, 2.5),
    );
    row("The same with a TypeScript module in `.xe/actions/`", shown(extended), "Without one", [
      `${(extended - run).toFixed(1)} ms more; at most 15`,
      extended - run <= 15,
    ]);
    row("A bare Node script that syncs and starts bash", shown(bare), "", [
      `${(bare / baseline).toFixed(2)} times`,
      true,
    ]);
    row("`catalyst guide --next`", shown(next), `\`node -e 0\`, ${shown(baseline)}`, within(next, baseline, 2.5));
  },
  growth: measureGrowth,
  waits: measureWaits,
  long: measureLongRuns,
  sleep() {
    const cwd = project({
      "naps.yaml": `name: naps\nsteps:\n${"  - bash: sleep 0.2\n".repeat(25)}`,
      "naps.sh": "sleep 0.2\n".repeat(25),
      "bare.cjs": BARE,
    });
    const [run = 0, bare = 0, script = 0] = medians(
      3,
      () => catalyst(cwd, "run", "naps.yaml"),
      () => timed(cwd, [NODE, "bare.cjs", ...Array(25).fill("sleep 0.2")]).milliseconds,
      () => timed(cwd, ["bash", "naps.sh"]).milliseconds,
    );
    row(
      "25 steps of 200 ms, start-up included",
      shown(run),
      `A shell script, ${shown(script)}`,
      within(run, script, 1.05),
    );
    row("The bare Node script, for those 25", shown(bare), "", [`${(bare / script).toFixed(3)} times`, true]);
  },
  runs() {
    const [few = "", many = ""] = [10, 10_000].map(withArchive);
    const [small = 0, large = 0] = medians(
      11,
      () => catalyst(few, "runs"),
      () => catalyst(many, "runs"),
    );
    row(
      "`catalyst runs` with 10,000 runs archived on one day",
      shown(large),
      `With 10, ${shown(small)}`,
      within(large, small, 2),
    );
  },
  state() {
    const works = {
      serialize: ["Serializing a 1 MB state", 100],
      write: ["Writing it, synced", 50],
      archive: ["Archiving it", 100],
      list: ["Listing 100 runs", 50],
    };
    for (const [task, [work, most]] of Object.entries(works)) {
      const [took = 0] = medians(5, () => inside(task));
      row(String(work), shown(took), "", [`under ${most} ms`, took < Number(most)]);
    }
  },
  snapshot: async () => (await import("./snapshot.mjs")).measureSnapshot(),
  sandbox: async () => (await import("./sandbox.mjs")).measureSandbox(),
  serve: async () => (await import("./serve.mjs")).measureServe(),
  temporal: async () => (await import("./temporal.mjs")).measureTemporal(),
  "temporal-long": async () => (await import("./temporal.mjs")).measureLongTemporal(),
};

/** A project whose history has copies of one real run. @type {(count: number) => string} */
function withArchive(count) {
  const cwd = project({ "one.yaml": "name: one\nsteps: [{ var: a, value: 1 }]\n" });
  catalyst(cwd, "run", "one.yaml");
  const history = join(cwd, ".xe", "runs", "history");
  const snapshot = join(
    history,
    readdirSync(history, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith(".json")) ?? "",
  );
  const state = JSON.parse(readFileSync(snapshot, "utf8"));
  for (let copy = 1; copy < count; copy++) {
    const startTime = new Date(Date.parse(state.startTime) - 1000 - copy).toISOString();
    const runId = startTime.replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
    const path = snapshot.replace(state.runId, runId);
    cpSync(snapshot.slice(0, -".json".length), path.slice(0, -".json".length), { recursive: true });
    writeFileSync(path, JSON.stringify({ ...state, runId, startTime }));
  }
  return cwd;
}

const { values, positionals: chosen } = parseArgs({
  args: process.argv.slice(2).filter((word) => word !== "--"),
  options: { against: { type: "string" } },
  allowPositionals: true,
});
const sections = values.against ? compareWith(resolve(process.env.INIT_CWD ?? ".", values.against)) : SECTIONS;
const unknown = chosen.find((name) => !(name in sections));
if (unknown) throw new Error(`There is no section "${unknown}". They are ${Object.keys(sections).join(", ")}.`);
console.log(
  `Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}\n\n| Work | Median | Baseline | Target |\n| --- | --- | --- | --- |`,
);
for (const name of chosen.length > 0 ? chosen : Object.keys(sections)) await sections[name]?.();
