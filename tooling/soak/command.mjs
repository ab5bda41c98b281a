// Runs the command, and kills it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Kill
 * @property {"SIGKILL" | "SIGTERM"} signal SIGKILL is for the command alone. SIGTERM reaches its steps first, as in a shutdown.
 * @property {number} lines How many lines of progress to wait for. Unlike a time, that holds on a busy machine too.
 * @property {number} after Milliseconds from then.
 * @property {number} lead Milliseconds by which SIGTERM reaches the steps first.
 * @property {boolean} [withChildren] SIGKILL is also for the programs that the command has started.
 *
 * @typedef {Partial<import("@catalyst/definition").ExecutionResult>} Result
 * @typedef {{result?: Result, killed: boolean, startUp: number, pid: number}} Ending
 */

/** @type {(command: string[], place: {cwd: string, env: NodeJS.ProcessEnv}, kill?: Kill) => Promise<Ending>} */
export async function runCommand(command, place, kill) {
  const child = spawn(process.execPath, [...command, "--json"], {
    ...place,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const began = performance.now();
  let [startUp, lines, signalled] = [0, 0, false];
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  const arm = () => {
    if (!kill) return;
    timer = setTimeout(() => {
      signalled = true;
      if (kill.signal === "SIGKILL") {
        const children = kill.withChildren ? childrenOf(Number(child.pid)) : [];
        child.kill("SIGKILL");
        for (const each of children) signalGroup(each, "SIGKILL");
        return;
      }
      for (const step of childrenOf(Number(child.pid))) signalGroup(step);
      // Not a timer, which the checks of other runs could hold up for longer than a shutdown takes.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, kill.lead);
      signalGroup(Number(child.pid));
    }, kill.after);
  };
  if (kill?.lines === 0) arm();
  child.stderr.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
    startUp ||= performance.now() - began;
    lines += text.split("\n").length - 1;
    if (kill && !timer && lines >= kill.lines) arm();
  });
  child.once("exit", () => clearTimeout(timer));
  const [output, [, signal]] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
  /** @type {Result | undefined} */
  const result = signal ? undefined : JSON.parse(Buffer.concat(output).toString());
  // A signal that came when the command was about to stop anyway is no kill.
  const killed = signalled && (!result || result.status === "interrupted");
  return { result, killed, startUp, pid: Number(child.pid) };
}

/** Each step leads a group of its own. Only Linux lists them here. @type {(pid: number) => number[]} */
function childrenOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

/** @type {(leader: number, signal?: NodeJS.Signals) => void} */
function signalGroup(leader, signal = "SIGTERM") {
  try {
    process.kill(-leader, signal);
  } catch {
    // It has just ended.
  }
}
