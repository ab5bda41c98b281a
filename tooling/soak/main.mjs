// Kills real runs with SIGKILL at random moments, and checks that each ends as one that was never killed.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { execa } from "execa";

const cli = fileURLToPath(new URL("../../packages/cli/bin/catalyst.js", import.meta.url));
const { values } = parseArgs({
  options: { kills: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } },
});
let state = Number(values.seed);
const totals = { kills: 0, runs: 0, retries: 0 };

function random() {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return state / 2 ** 32;
}

/**
 * Runs the CLI, and kills it `after` milliseconds from its first word on the run. Gives nothing if that came in time.
 * @type {(cwd: string, args: string[], after?: number) => Promise<{result?: import("@catalyst/engine").ExecutionResult, took: number}>}
 */
async function catalyst(cwd, args, after) {
  const env = { PATH: process.env.PATH };
  const child = execa(process.execPath, [cli, ...args, "--json"], {
    cwd,
    env,
    extendEnv: false,
    stdin: "ignore",
    reject: false,
  });
  let began = Date.now();
  child.stderr.once("data", () => {
    began = Date.now();
    if (after !== undefined) setTimeout(() => child.kill("SIGKILL"), after).unref();
  });
  const { signal, stdout } = await child;
  return { result: signal ? undefined : JSON.parse(stdout), took: Date.now() - began };
}

/** @type {(span?: number) => Promise<{outputs: unknown, calls: string[], retried: string[], took: number}>} */
async function runToEnd(span) {
  const cwd = mkdtempSync(join(tmpdir(), "catalyst-soak-"));
  cpSync(new URL("soak.yaml", import.meta.url), join(cwd, "soak.yaml"));
  /** @type {string[]} */
  const retried = [];
  let args = ["run", "soak.yaml", "--run-id", "r"];
  let total = 0;
  for (;;) {
    const killing = span !== undefined && totals.kills < Number(values.kills);
    const { result, took } = await catalyst(cwd, args, killing ? random() * span : undefined);
    total += took;
    if (result?.status === "completed") {
      const calls = existsSync(join(cwd, "calls")) ? readFileSync(join(cwd, "calls"), "utf8").trim().split("\n") : [];
      rmSync(cwd, { recursive: true });
      return { outputs: result.outputs, calls, retried, took: total };
    }
    if (!result) totals.kills++;
    else assert.equal(result.status, "paused", `The run in ${cwd} ended as ${JSON.stringify(result)}`);
    const unknown = result?.waiting.filter(({ kind }) => kind === "outcome-unknown").map(({ step }) => step) ?? [];
    retried.push(...unknown);
    const [approval] = unknown.length === 0 ? (result?.waiting ?? []) : [];
    args = approval
      ? ["approve", "r", approval.step]
      : ["resume", "r", ...unknown.flatMap((step) => ["--retry", step])];
  }
}

const whole = await runToEnd();
while (totals.kills < Number(values.kills)) {
  const { outputs, calls, retried } = await runToEnd(whole.took / 3);
  assert.deepEqual(outputs, whole.outputs);
  assert.deepEqual(new Set(calls), new Set(whole.calls));
  const asked = retried.map(
    (step) => `once ${step.startsWith("both/child/") ? `1/${step.slice("both/child/".length)}` : `0/${step}`}`,
  );
  for (const call of whole.calls.filter((line) => line.startsWith("once"))) {
    const [ran, allowed] = [calls, asked].map((list) => list.filter((line) => line === call).length);
    assert.ok(Number(ran) <= 1 + Number(allowed), `"${call}" ran ${ran} times, with ${allowed} retries asked for.`);
  }
  totals.runs++;
  totals.retries += retried.length;
}
console.log(
  `${totals.kills} kills over ${totals.runs} runs: the same outputs each time, and no repeats beyond ${totals.retries} retries on request.`,
);
