import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newTag } from "./identity.js";
import { HAS_PROC } from "./process-table.js";

/** Linux's flag for a descriptor that only names a file, and so counts as neither its reader nor its writer. */
const O_PATH = 0o10000000;

export interface OutputPipe {
  reader: Socket;
  /** For the program. Close it once that has started. */
  writer: number;
}

/** Descriptors of FIFOs that have no name any more, and that nothing reads or writes. */
const spare: number[] = [];
let made = 0;
let canMake = HAS_PROC;

/**
 * Real pipes for a program's stdout and stderr. Node's "pipes" are sockets, and Linux refuses to open a socket as
 * `/dev/stderr`. Node cannot make a pipe either, so a few FIFOs are made once and used again. Gives none on other
 * systems, which open sockets well, or without `mkfifo` and a temporary folder.
 */
export function openOutputPipes(): OutputPipe[] {
  if (spare.length < 2 && canMake) makeFifos(Math.max(2, made));
  return spare.length < 2 ? [] : spare.splice(-2).map(openPipe);
}

function openPipe(fifo: number): OutputPipe {
  const path = `/proc/self/fd/${fifo}`;
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  const reader = new Socket({ fd, readable: true, writable: false });
  // The socket reads at once, so a pipe that no program got ends too. One that is let go before its end still has
  // a writer, whose output must not turn up in another step's.
  reader.once("close", () => reader.readableEnded || closeSync(fifo)).once("end", () => spare.push(fifo));
  return { reader, writer };
}

function makeFifos(count: number): void {
  const prefix = join(tmpdir(), `catalyst-${newTag()}`);
  const paths = Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
  const { status, signal } = spawnSync("mkfifo", ["-m", "600", "--", ...paths], { stdio: "ignore", env });
  canMake = status === 0 || signal !== null;
  if (status !== 0) return;
  made = Math.min(made + count, 32);
  for (const path of paths) {
    spare.push(openSync(path, O_PATH));
    unlinkSync(path);
  }
}
