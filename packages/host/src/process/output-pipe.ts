import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync, readSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newTag } from "./identity.js";
import type { Output } from "./pipes.js";
import { HAS_PROC } from "./process-table.js";

/** Linux's flag for a descriptor that only names a file, and so counts as neither its reader nor its writer. */
const O_PATH = 0o10000000;

/** Most commands end within this many milliseconds. Their output is read in one go, which costs less than a stream. */
const BRIEF = 15;
const PIPE_BYTES = 65_536;
const chunk = Buffer.allocUnsafe(PIPE_BYTES);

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
  return spare.length < 2 ? [] : spare.splice(-2).map((fifo) => new OutputPipe(fifo));
}

export class OutputPipe implements Output {
  /** For the program. Close it once that has started. */
  readonly writer: number;
  readonly #fifo: number;
  readonly #reader: number;
  #listener: (data: Buffer) => void = () => {};
  #timer: NodeJS.Timeout | undefined;
  #socket: Socket | undefined;

  constructor(fifo: number) {
    this.#fifo = fifo;
    this.#reader = openSync(`/proc/self/fd/${fifo}`, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(`/proc/self/fd/${fifo}`, constants.O_WRONLY);
  }

  listen(listener: (data: Buffer) => void): void {
    this.#listener = listener;
    this.#timer = setTimeout(() => this.stream(), BRIEF);
  }

  stream(): Socket {
    if (this.#socket) return this.#socket;
    const socket = new Socket({ fd: this.#reader, readable: true, writable: false }).on("error", () => {});
    // One that is let go before its end still has a writer, whose output must not turn up in another step's.
    socket.once("close", () => socket.readableEnded || closeSync(this.#fifo)).once("end", () => spare.push(this.#fifo));
    if (this.#timer) socket.on("data", this.#listener);
    this.#socket = socket;
    return socket;
  }

  rest(): Socket | undefined {
    clearTimeout(this.#timer);
    if (this.#socket) return this.#socket;
    // One read takes all that the pipe holds. Unless the next finds its end, a child of the program still has it.
    if (this.#read() !== 0 && this.#read() !== 0) return this.stream();
    closeSync(this.#reader);
    spare.push(this.#fifo);
    return undefined;
  }

  /** Gives the number of bytes, which is 0 at the end, and undefined if there are none yet. */
  #read(): number | undefined {
    let size: number;
    try {
      size = readSync(this.#reader, chunk);
    } catch {
      return undefined;
    }
    if (size > 0) this.#listener(Buffer.from(chunk.subarray(0, size)));
    return size;
  }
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
