import picocolors from "picocolors";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** One of the process's two output streams. A reader that has gone away is no error. */
export class Out {
  readonly colors: Colors;
  #closed = false;

  constructor(readonly stream: NodeJS.WriteStream) {
    const { NO_COLOR, FORCE_COLOR } = process.env;
    this.colors = picocolors.createColors(!NO_COLOR && (this.isTerminal || (!!FORCE_COLOR && FORCE_COLOR !== "0")));
    stream.on("error", () => {
      this.#closed = true;
    });
  }

  get isTerminal(): boolean {
    return this.stream.isTTY === true && process.env.TERM !== "dumb";
  }

  write(text: string): void {
    if (!this.#closed) this.stream.write(text);
  }

  line(text = ""): void {
    this.write(`${text}\n`);
  }

  json(value: unknown): void {
    this.line(JSON.stringify(value, null, 2));
  }

  drained(): Promise<void> {
    return new Promise((resolve) =>
      this.#closed || this.stream.writableLength === 0 ? resolve() : this.stream.write("", () => resolve()),
    );
  }
}

export const stdout = new Out(process.stdout);
export const stderr = new Out(process.stderr);

/** Whether a person can be asked something. */
export function isInteractive(): boolean {
  return stderr.isTerminal && process.stdin.isTTY === true;
}

const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text from a step or a value, made unable to move the cursor, retitle the window or hide what is above it. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "");
}
