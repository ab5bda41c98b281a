import { closeSync, constants, openSync, readSync } from "node:fs";
import { Socket } from "node:net";
import { startMakingPipes } from "./make-pipes.js";
import type { Output } from "./pipes.js";
import { HAS_PROC } from "./process-table.js";

/** Most commands end within this many milliseconds. Their output is read in one go, which costs less than a stream. */
const BRIEF = 15;
const PIPE_BYTES = 65_536;
const chunk = Buffer.allocUnsafe(PIPE_BYTES);

/** Descriptors that name pipes which nothing reads or writes. */
const spare: number[] = [];
let canMake = HAS_PROC;
let hasMade = false;
let takeEarlyPipes: (() => number[]) | undefined;

/** Has the first pipes made while other work goes on. */
export function prepareOutputPipes(): void {
  if (canMake && !hasMade) takeEarlyPipes ??= startMakingPipes();
}

/**
 * Real pipes for a program's stdout and stderr. Node's "pipes" are sockets, and Linux refuses to open a socket as
 * `/dev/stderr`. Making pipes takes a process, so a few are made at once and used again. Gives none on other systems,
 * which open sockets well, or without `/bin/sh`.
 */
export function openOutputPipes(): OutputPipe[] {
  if (spare.length < 2 && canMake) {
    spare.push(...(takeEarlyPipes?.() ?? []));
    takeEarlyPipes = undefined;
    if (spare.length < 2) spare.push(...startMakingPipes()());
    // Where it has worked once, a failure is a passing lack of processes or descriptors.
    hasMade ||= spare.length > 0;
    canMake = hasMade;
  }
  return spare.length < 2 ? [] : spare.splice(-2).map((pipe) => new OutputPipe(pipe));
}

export class OutputPipe implements Output {
  /** For the program. Close it once that has started. */
  readonly writer: number;
  readonly #pipe: number;
  readonly #reader: number;
  #listener: (data: Buffer) => void = () => {};
  #timer: NodeJS.Timeout | undefined;
  #socket: Socket | undefined;

  constructor(pipe: number) {
    this.#pipe = pipe;
    this.#reader = openSync(`/proc/self/fd/${pipe}`, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(`/proc/self/fd/${pipe}`, constants.O_WRONLY);
  }

  listen(listener: (data: Buffer) => void): void {
    this.#listener = listener;
    this.#timer = setTimeout(() => this.stream(), BRIEF);
  }

  stream(): Socket {
    if (this.#socket) return this.#socket;
    const socket = new Socket({ fd: this.#reader, readable: true, writable: false }).on("error", () => {});
    // One that is let go before its end still has a writer, whose output must not turn up in another step's.
    socket.once("close", () => socket.readableEnded || closeSync(this.#pipe)).once("end", () => spare.push(this.#pipe));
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
    spare.push(this.#pipe);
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
