import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, openSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { entryOf } from "./process-table.js";

/** Linux's flag for a descriptor that only names a file, and so counts as neither its reader nor its writer. */
const O_PATH = 0o10000000;

/** A POSIX shell has no descriptor above 9, which it opens last, as a sign that the others are ready. */
const PIPES = [3, 4, 5, 6, 7, 8];
const READY = 9;

/** In dash and ash a here-document is a pipe, and takes no fork. In bash it may be a file. */
const SCRIPT = `if [ "$BASH_VERSION" ]; then set +o posix; eval 'exec ${PIPES.map((pipe) => `${pipe}< <(:)`).join(" ")}'
else exec ${PIPES.map((pipe) => `${pipe}<<E`).join(" ")}
${PIPES.map(() => "E").join("\n")}
fi
${PIPES.map((pipe) => `[ -p /proc/self/fd/${pipe} ]`).join(" && ")} && exec ${READY}</ && read -r line`;

/** In milliseconds. */
const PAUSE = 0.1;
const PATIENCE = 10_000;

/**
 * Node cannot make a pipe, so a shell does, and we take them from it through /proc. FIFOs would not do: opening one waits
 * for a reader, and so for ever once we are killed. Gives the function that takes them, as descriptors that name them.
 * There are none where that cannot be done, and programs then run with sockets for their output.
 */
export function startMakingPipes(shell = "/bin/sh"): () => number[] {
  let maker: ChildProcess;
  try {
    // A /proc that belongs to another container would give us a stranger's pipes.
    if (readlinkSync("/proc/self") !== String(process.pid)) return () => [];
    // It ends with its stdin, also if we are killed. In a session of its own, no Ctrl-C ends it early.
    maker = spawn(shell, ["-c", SCRIPT], { stdio: ["pipe", "ignore", "ignore"], env: {}, detached: true });
    maker.on("error", () => {}).unref();
    (maker.stdin as Socket | null)?.unref();
  } catch {
    return () => [];
  }
  return () => {
    const { pid, exitCode, signalCode } = maker;
    const pipes: number[] = [];
    try {
      // Once it has ended, its number may be another's.
      if (pid === undefined || (exitCode ?? signalCode) !== null || !becomesReady(pid)) return pipes;
      for (const pipe of PIPES) pipes.push(openSync(`/proc/${pid}/fd/${pipe}`, O_PATH));
    } catch {
      // Those that were opened still serve.
    } finally {
      maker.stdin?.destroy();
    }
    return pipes;
  };
}

/** It may block for a millisecond, so that a program is still started in the turn in which it was asked for. */
function becomesReady(pid: number): boolean {
  const nothing = new Int32Array(new SharedArrayBuffer(4));
  for (let pause = PAUSE, waited = 0; waited < PATIENCE; waited += pause, pause *= 1.2) {
    if (existsSync(`/proc/${pid}/fd/${READY}/proc`)) return true;
    if (pause > 1 && entryOf(pid)?.zombie !== false) return false;
    Atomics.wait(nothing, 0, 0, pause);
  }
  return false;
}
