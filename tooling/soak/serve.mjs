// Kills `catalyst serve` again and again while schedules and hooks start runs, and then checks what it promises.
// For the second half of the kills, two servers share the project. Usage: serve.mjs [--runs N] [--kills N] [--seed N]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { randomFrom } from "./random.mjs";

const CLI = fileURLToPath(new URL("../../packages/cli/bin/catalyst.js", import.meta.url));
const text = /** @type {const} */ ({ type: "string" });
const { values } = parseArgs({ options: { runs: text, kills: text, seed: text } });
const [runs, kills] = [Number(values.runs ?? 200), Number(values.kills ?? 20)];
const random = randomFrom(Number(values.seed ?? 1));

const root = mkdtempSync(join(tmpdir(), "catalyst-serve-"));
const options = { cwd: root, env: { PATH: process.env.PATH, HOME: root } };
const STEPS = `steps:
  - bash: echo "$CATALYST_RUN_ID first {{key}}" >> steps.log; sleep 0.05
  - { bash: sleep 0.2, idempotent: true }
  - bash: echo "$CATALYST_RUN_ID second {{key}}" >> steps.log
`;
const FILES = {
  hooked: `triggers: [{ event: webhook, inputs: { key: "{{event.key}}" } }]\ninputs: [string: key]\n${STEPS}`,
  timed: `schedule: { cron: "* * * * * *", overlap: queue }\ninputs: [{ string: key, default: time }]\n${STEPS}`,
};
mkdirSync(join(root, ".xe", "playbooks"), { recursive: true });
for (const [name, rest] of Object.entries(FILES))
  writeFileSync(join(root, ".xe", "playbooks", `${name}.yaml`), `name: ${name}\n${rest}`);
execFileSync("git", ["init", "--quiet", "--template="], options);

/** @type {(...args: string[]) => string} */
const catalyst = (...args) =>
  execFileSync(process.execPath, [CLI, ...args], { ...options, encoding: "utf8", stdio: "pipe" });
/** @typedef {{runId: string, playbookName: string, status: string, waiting: {kind: string, step: string}[]}} Listed */
/** @type {() => Listed[]} */
const list = () => JSON.parse(catalyst("runs", "--all", "--json")).runs;
const token = catalyst("token", "create", "--hook", "hooked").trim();

/** @type {{child: import("node:child_process").ChildProcess, url: string}[]} */
const servers = [];
process.on("exit", () => {
  for (const { child } of servers) child.kill("SIGKILL");
});
async function startServer() {
  const child = spawn(process.execPath, [CLI, "serve", "--json", "--port", "0"], {
    ...options,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  servers.push({ child, url: JSON.parse(line).url });
}
async function killOldest() {
  const { child } = /** @type {(typeof servers)[number]} */ (servers.shift());
  child.kill("SIGKILL");
  await once(child, "exit");
}

/** The run that each delivery was acknowledged with. @type {Map<string, string>} */
const acknowledged = new Map();
/** Sends until it is acknowledged, and never after, so that a delivery which was lost stays lost. @param {string} key */
async function deliver(key) {
  for (; !acknowledged.has(key); await sleep(50)) {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": key };
    const sent = servers.map(async ({ url }) => {
      const response = await fetch(`${url}hooks/hooked`, { method: "POST", headers, body: JSON.stringify({ key }) });
      const { runId } = /** @type {{runId: string}} */ (await response.json());
      if (response.ok) acknowledged.set(key, runId);
    });
    await Promise.allSettled(sent);
  }
}

await startServer();
/** @type {Promise<void>[]} */
const deliveries = [];
for (let kill = 0; kill < kills; kill++) {
  if (kill === Math.floor(kills / 2)) await startServer();
  const lifetime = 500 + 1500 * random();
  for (let at = deliveries.length; at < (runs * (kill + 1)) / kills; at++)
    deliveries.push(sleep(lifetime * (1 - random() ** 2)).then(() => deliver(`delivery-${at}`)));
  await sleep(lifetime);
  await killOldest();
  await startServer();
}
await Promise.all(deliveries);
rmSync(join(root, ".xe", "playbooks", "timed.yaml"));
await sleep(2000);

// Whoever looks after the project says that each step in doubt did take place, which lets the queue behind it move.
let doubts = 0;
for (const deadline = Date.now() + 100_000; ; await sleep(300)) {
  const unfinished = list().filter(({ status }) => status !== "completed");
  if (unfinished.length === 0) break;
  assert(Date.now() < deadline, `These runs in ${root} got no further: ${JSON.stringify(unfinished)}`);
  for (const { runId, status, waiting } of unfinished) {
    if (status !== "paused" || waiting[0]?.kind !== "outcome-unknown") continue;
    catalyst("resume", runId, "--skip", waiting[0].step);
    doubts++;
  }
}
while (servers.length > 0) await killOldest();

const lines = readFileSync(join(root, "steps.log"), "utf8").trim().split("\n");
const [hooked = [], timed = []] = Object.keys(FILES).map((name) =>
  list().flatMap(({ runId, playbookName }) => (playbookName === name ? runId : [])),
);
assert.deepEqual(
  hooked.toSorted(),
  [...acknowledged.values()].sort(),
  "The runs are not those that were acknowledged.",
);
assert.equal(new Set(hooked).size, runs, "A delivery has no run of its own.");
const steps = lines.map((line) => line.replace(/^\S+ (.* delivery-)/, "$1"));
assert.deepEqual(
  steps.filter((step, at) => steps.indexOf(step) !== at),
  [],
  "These steps ran twice.",
);
assert(lines.length >= 2 * (runs + timed.length) - doubts, "A step never ran, and was never in doubt.");
assert(timed.length > 0 && timed.every((runId) => /^timed-\d{8}-\d{6}$/.test(runId)), "A time has no run of its own.");
rmSync(root, { recursive: true, force: true, maxRetries: 3 });
console.log(
  `${kills} kills, ${runs} deliveries and ${timed.length} times: none was lost or started twice, and none of ` +
    `${lines.length} steps ran twice. ${doubts} were left for a person to settle.`,
);
