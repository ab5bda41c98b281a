import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createJiti } from "jiti";
import { median, project, row, shown, timed } from "./measure.mjs";

const FILES = 50_000;
const ROUNDS = 21;

/** Ten files to a folder, and ten folders to each above. @type {(at: number) => string} */
const nameOf = (at) =>
  `src/${String(at)
    .padStart(5, "0")
    .replace(/\d(?=\d)/g, "part-$&/")}.ts`;

/** Each is timed from a process that is already running, as a snapshot is taken within a run. */
export async function measureSnapshot() {
  const jiti = createJiti(import.meta.url);
  /** @type {typeof import("../../packages/workspace/src/snapshots/checkout.js")} */
  const { Checkout } = await jiti.import("../../packages/workspace/src/snapshots/checkout.ts");
  /** @type {typeof import("../../packages/host/src/index.js")} */
  const { createNodeHost } = await jiti.import("../../packages/host/dist/index.js");

  const files = Array.from({ length: FILES }, (_, at) => [nameOf(at), `export const value = ${at};\n`]);
  const root = project({
    ...Object.fromEntries(files),
    ".gitignore": "node_modules\n*.log\n",
    "node_modules/a/index.js": "",
  });
  /** @type {(...args: string[]) => number} */
  const git = (...args) => timed(root, ["git", "-c", "gc.auto=0", ...args]).milliseconds;
  // Git reads again any file that is no older than the index.
  await setTimeout(1100);
  git("add", "--all");
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "-m", "Begin");
  git("gc", "--quiet");

  const checkout = await Checkout.around(createNodeHost({ root, env: { PATH: process.env.PATH, HOME: root } }), root);
  if (!checkout) throw new Error("Git was not found.");
  let began = performance.now();
  let since = await checkout.take("bench");
  const first = performance.now() - began;
  const [takes, statuses] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    appendFileSync(join(root, nameOf(round * 2000)), "// Changed.\n");
    statuses.push(git("status", "--porcelain"));
    began = performance.now();
    const next = await checkout.take("bench", { since });
    takes.push(performance.now() - began);
    if ((await checkout.changes(since.tree, next.tree)).length !== 1) throw new Error("The change was missed.");
    since = next;
  }
  const [take, status] = [median(takes), median(statuses)];
  row("A snapshot of 50,000 files after one change", shown(take), `\`git status\`, ${shown(status)}`, [
    `${(take / status).toFixed(2)} times; at most 2`,
    take / status <= 2,
  ]);
  row("The first snapshot of that checkout, once", shown(first));
}
