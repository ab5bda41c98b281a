import { closeSync, fstatSync, openSync, writeSync } from "node:fs";
import { stringifyJson } from "@catalyst/definition/kit";
import { type Colors, createColors } from "./colors.js";

/** Less than any pipe holds, so writing this much does not wait for a reader. */
const DIRECT_BYTES = 4096;

/**
 * One of the process's two outputs. A reader that has gone away is no error. Node's stream is slow to set up, so a
 * little text for a file or a pipe goes past it.
 */
export class Out {
  readonly isTerminal: boolean;
  readonly colors: Colors;
  #stream: NodeJS.WriteStream | undefined;
  #direct = DIRECT_BYTES;
  #closed = false;

  constructor(private readonly descriptor: 1 | 2) {
    const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
    this.isTerminal = !isFileOrPipe(descriptor) && this.stream.isTTY === true && TERM !== "dumb";
    this.colors = createColors(!NO_COLOR && (this.isTerminal || (!!FORCE_COLOR && FORCE_COLOR !== "0")));
  }

  get stream(): NodeJS.WriteStream {
    return this.#adopt(process[this.#name]);
  }

  /** Once any other code takes Node's stream, so do we: all output then keeps its order, and is flushed at the end. */
  watch(): void {
    const own = Object.getOwnPropertyDescriptor(process, this.#name);
    const get = (): NodeJS.WriteStream => this.#adopt(own?.get?.call(process));
    Object.defineProperty(process, this.#name, { ...own, get });
  }

  write(text: string): void {
    const rest = this.#stream ? text : this.#writeDirectly(Buffer.from(text));
    if (rest.length > 0 && !this.#closed) this.stream.write(rest);
  }

  line(text = ""): void {
    this.write(`${text}\n`);
  }

  json(value: unknown): void {
    this.line(stringifyJson(value, null, 2));
  }

  drained(): Promise<void> {
    return new Promise((resolve) =>
      this.#closed || !this.#stream?.writableLength ? resolve() : this.#stream.write("", () => resolve()),
    );
  }

  get #name(): "stdout" | "stderr" {
    return this.descriptor === 1 ? "stdout" : "stderr";
  }

  #adopt(stream: NodeJS.WriteStream): NodeJS.WriteStream {
    this.#stream ??= stream.on("error", () => {
      this.#closed = true;
    });
    return stream;
  }

  /** Gives what is left for the stream, which knows how to wait and what an error means. */
  #writeDirectly(bytes: Buffer): Buffer {
    this.#direct -= bytes.length;
    try {
      return this.#direct < 0 ? bytes : bytes.subarray(writeSync(this.descriptor, bytes));
    } catch {
      return bytes;
    }
  }
}

function isFileOrPipe(descriptor: number): boolean {
  const stats = process.platform === "win32" ? undefined : fstatSync(descriptor);
  return stats !== undefined && !stats.isCharacterDevice();
}

export const stdout = new Out(1);
export const stderr = new Out(2);

export function sendConsoleToStderr(): void {
  const sink = { write: (text: string) => stderr.write(text) } as NodeJS.WriteStream;
  globalThis.console = new console.Console({ stdout: sink, ignoreErrors: false });
}

/** Whether a person can be asked something. */
export function isInteractive(): boolean {
  return stderr.isTerminal && process.stdin.isTTY === true;
}

/** Whether a program could open the terminal, as `sudo` does even where all streams are redirected. */
export function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}

const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text from a step or a value, made unable to move the cursor, retitle the window or hide what is above it. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "");
}
