import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import type { Channel } from "@catalyst/definition";

/** How long after a program's end its children may still add to its output, as the `tee` in `> >(tee log)` does. */
const LINGER = 100;

/** Our end of a program's stdout or stderr. */
export interface Output {
  listen(listener: (data: Buffer) => void): void;
  stream(): Readable;
  /** Call it once the program has ended. Gives the stream, unless all of the output has been heard. */
  rest(): Readable | undefined;
}

/** Null for a stream that goes to the terminal. */
export function outputOfSocket(socket: Readable | null): Output | null {
  return socket && { listen: (listener) => void socket.on("data", listener), stream: () => socket, rest: () => socket };
}

/** Resolves once the pipes have ended, or have given all that was written before the program ended. */
export function drained(pipes: Readable[]): Promise<void> | undefined {
  const open = pipes.filter(isOpen);
  if (open.length === 0) return undefined;
  return new Promise((done) => {
    // A busy loop can reach the timer before it has polled the pipes, so it gets one more turn.
    const timer = setTimeout(() => setImmediate(done), LINGER);
    const check = (): void => {
      if (open.some(isOpen)) return;
      clearTimeout(timer);
      done();
    };
    for (const pipe of open) pipe.once("end", check).once("close", check);
  });
}

/**
 * Lets go of an output pipe. If a background process still holds it, a `cat` takes over our end and lives as long as
 * that process does: with no reader, its next write would kill it with SIGPIPE.
 */
export function release(pipe: Readable): void {
  if (isOpen(pipe) && process.platform !== "win32") {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
    try {
      spawn("cat", [], { stdio: [pipe, "ignore", "ignore"], detached: true, cwd: "/", env })
        .on("error", () => {})
        .unref();
    } catch {
      // The step itself is done, and must not fail for this.
    }
  }
  pipe.destroy();
}

export function channelOf(input: Writable, output: Readable, guard: (work: () => void) => void): Channel {
  return {
    write: (data) => void input.write(data),
    end: () => void input.end(),
    onData: (listener) => void output.on("data", (data: Buffer) => guard(() => listener(data))),
  };
}

function isOpen(pipe: Readable): boolean {
  return !pipe.readableEnded && !pipe.destroyed;
}
