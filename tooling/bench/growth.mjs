// How time, disk and memory grow with the work. Each figure is of a whole command, its start-up included.
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { CLI, median, project, row, shown, timed, within } from "./measure.mjs";

const RUN = ["run", "work.yaml", "--run-id", "r", "--json", "-q"];
const USAGE = `process.on("exit", () => require("fs").writeFileSync("usage", JSON.stringify(process.resourceUsage())));`;

/** @type {(count: number) => string} */
const range = (count) => `"\${{ 'x'.repeat(${count}).split('').map((_, at) => at) }}"`;
/** @type {(count: number) => string} */
const counted = (count) => count.toLocaleString("en");
/** @type {(bytes: number) => string} */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;

/** Each gives the lines of a playbook that does so much work. @satisfies {Record<string, (count: number) => string>} */
const WORK = {
  secret: (count) => `secrets: [TOKEN]
steps: [{ for-each: n, in: ${range(count)}, steps: [{ var: url, value: "\${{ TOKEN.toUpperCase() + '/' + n }}" }] }]`,
  list: (count) => `steps:
  - { var: acc, value: [] }
  - { for-each: n, in: ${range(count)}, steps: [{ var: acc, value: "\${{ [...acc, 'item number ' + n] }}" }] }`,
  chain: (count) => {
    const links = Array.from({ length: count }, (_, at) => (at ? `[s${at - 1}], value: "{{s${at - 1}}}"` : "[]"));
    return `steps:\n${links.map((link, at) => `  - { name: s${at}, var: last, dependsOn: ${link} }`).join("\n")}`;
  },
  waits: (count) =>
    `steps: [{ name: each, for-each: n, in: ${range(count)}, maxParallel: 200, steps: [{ name: ask, checkpoint: Go? }] }]`,
  items: (count) => `steps:
  - { for-each: n, in: ${range(count)}, steps: [{ var: last, value: "{{n}}" }] }
  - checkpoint: Go?`,
  rounds: (count) => `steps:
  - loop: [{ var: last, value: "{{n}}" }]
    index: n
    until: n + 1 == ${count}
    max: ${count}
  - checkpoint: Go?`,
  // The loop is still open at the checkpoint, so each of its rounds is replayed.
  open: (count) => `steps:
  - for-each: n
    in: ${range(count)}
    steps: [{ if: "n < ${count - 1}", then: [{ var: last, value: "{{n}}" }], else: [checkpoint: Go?] }]`,
  large: (count) => `steps:
  - { name: each, for-each: n, in: ${range(count)}, steps: [{ bash: "head -c 2000000 /dev/zero | tr '\\\\0' x" }] }
  - checkpoint: Go?
  - return: "{{each.results}}"`,
};

/** @type {(work: keyof typeof WORK, count: number) => string} */
function projectFor(work, count) {
  return project({
    "work.yaml": `name: work\nenvFile: .env\n${WORK[work](count)}\n`,
    ".env": "TOKEN=k7Hq2mXv9Lp4Rt8w\n",
    "usage.cjs": USAGE,
  });
}

/** Times are in milliseconds, and `peak` in bytes. @type {(cwd: string, args: string[], codes?: number[], flags?: string[]) => {wall: number, cpu: number, peak: number, stdout: string}} */
function catalyst(cwd, args, codes = [0, 3], flags = []) {
  const command = [process.execPath, ...flags, "-r", "./usage.cjs", CLI, ...args];
  const { milliseconds, stdout } = timed(cwd, command, codes);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(join(cwd, "usage"), "utf8"));
  return { wall: milliseconds, cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS * 1024, stdout };
}

/** @type {(work: keyof typeof WORK, count: number) => ReturnType<typeof catalyst> & {cwd: string, disk: number}} */
function run(work, count) {
  const cwd = projectFor(work, count);
  const used = catalyst(cwd, RUN);
  const files = readdirSync(join(cwd, ".xe"), { recursive: true, encoding: "utf8" });
  const stats = files.map((file) => statSync(join(cwd, ".xe", file)));
  return { ...used, cwd, disk: stats.reduce((sum, one) => sum + (one.isFile() ? one.size : 0), 0) };
}

/** Prints how the work grows from a tenth of `count`, and gives the last run of each size. @type {(title: string, work: keyof typeof WORK, count: number, rounds: number) => ReturnType<typeof run>[]} */
function tenfold(title, work, count, rounds) {
  const samples = Array.from({ length: rounds }, () => [run(work, count / 10), run(work, count)]);
  /** @type {(key: "cpu" | "disk") => number[]} */
  const both = (key) => [0, 1].map((size) => median(samples.map((pair) => pair[size]?.[key] ?? Number.NaN)));
  const [[cpu = 0, moreCpu = 0], [disk = 0, moreDisk = 0]] = [both("cpu"), both("disk")];
  const [time, space] = [moreCpu / cpu, moreDisk / disk];
  row(
    title.replace("N", counted(count)),
    `${shown(moreCpu)} of CPU, ${megabytes(moreDisk)}`,
    `${counted(count / 10)}: ${shown(cpu)}, ${megabytes(disk)}`,
    [`${time.toFixed(1)} and ${space.toFixed(1)} times; at most 12`, Math.max(time, space) <= 12],
  );
  return samples.at(-1) ?? [];
}

export function measureGrowth() {
  tenfold("An expression that uses a secret, for N items", "secret", 5000, 3);
  tenfold("`[...acc, x]` in a loop of N", "list", 5000, 3);
  tenfold("A `dependsOn` chain of N steps", "chain", 5000, 3);

  const { cwd, peak } = run("large", 280);
  const { error } = JSON.parse(catalyst(cwd, ["approve", "r", "--json"], [1]).stdout);
  row("A named `for-each` of 280 values of 2 MB", `It resumes, in a peak of ${megabytes(peak)}`, "", [
    `Using its \`results\` is \`${error.code}\``,
    error.message.includes("limit of 250 MB"),
  ]);
  rmSync(cwd, { recursive: true });
}

export function measureWaits() {
  const [, many] = tenfold("N open checkpoints", "waits", 100_000, 1);
  // Where memory is plentiful, V8 lets a heap grow to four times what is alive before it collects.
  const cwd = projectFor("waits", 100_000);
  const peaks = [RUN, ["approve", "r", "each/50000/ask", "-q"]].map(
    (args) => catalyst(cwd, args, [3], ["--max-old-space-size=280"]).peak,
  );
  row(
    "Their peak memory, and that of one `approve`, with a heap of 280 MB",
    peaks.map(megabytes).join(" and "),
    `With no limit, ${megabytes(many?.peak ?? Number.NaN)}`,
    ["At most 400 MB", Math.max(...peaks) <= 400e6],
  );
}

export async function measureLongRuns() {
  const [fewer, items] = tenfold("A `for-each` of N `var` steps", "items", 100_000, 1);
  const [small, large] = [await pageBytes(fewer?.cwd ?? ""), await pageBytes(items?.cwd ?? "")];
  const baseline = `10,000: ${(small / 1000).toFixed(1)} KB`;
  row("What the page asks for, for that run", `${(large / 1000).toFixed(1)} KB`, baseline, within(large, small, 12));

  const rounds = run("rounds", 100_000);
  row("The peak memory of a `loop` of 100,000 steps", megabytes(rounds.peak), "", ["Under 200 MB", rounds.peak < 2e8]);
  measureOpening("after a loop", [run("rounds", 1000).cwd, rounds.cwd]);
  measureOpening("within a loop", [run("open", 1000).cwd, run("open", 100_000).cwd]);
}

/** Each command gets a fresh copy of the paused run. @type {(where: string, projects: string[]) => void} */
function measureOpening(where, projects) {
  for (const command of ["status", "approve", "resume"]) {
    const samples = Array.from({ length: 5 }, () =>
      projects.map((paused) => {
        const cwd = `${paused}-copy`;
        cpSync(paused, cwd, { recursive: true });
        // Otherwise the command's first sync would pay for the copy.
        timed(cwd, ["sync", "-f", "."]);
        const { wall } = catalyst(cwd, [command, "r"]);
        rmSync(cwd, { recursive: true });
        return wall;
      }),
    );
    const [early = 0, late = 0] = [0, 1].map((at) => median(samples.map((pair) => pair[at] ?? Number.NaN)));
    row(`\`${command}\` at step 100,000, ${where}`, shown(late), `At 1,000, ${shown(early)}`, within(late, early, 3));
  }
}

/** The size of the two requests with which the page shows a run. @type {(cwd: string) => Promise<number>} */
async function pageBytes(cwd) {
  const env = { PATH: process.env.PATH, HOME: cwd };
  const server = execa(process.execPath, [CLI, "ui", "--json"], { cwd, env, extendEnv: false, reject: false });
  try {
    for await (const line of server) {
      const url = new URL(JSON.parse(line).url);
      let bytes = 0;
      for (const route of ["changes", "steps"]) {
        const response = await fetch(new URL(`/api/${route}${url.search}&run=r`, url));
        if (!response.ok) throw new Error(`The page answered ${response.status}.`);
        bytes += (await response.arrayBuffer()).byteLength;
      }
      server.kill();
      return bytes;
    }
    throw new Error("The page did not start.");
  } finally {
    server.kill();
  }
}
