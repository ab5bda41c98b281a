import type { Host, OutputLog, OutputStream } from "@catalyst/definition";

type Options = Parameters<Host["openOutput"]>[0];

/** A step's log, of which parts may be kept off the terminal. Nothing is set up for a step that prints nothing. */
export class StepOutput implements OutputLog {
  #opened: OutputLog | undefined;
  /** Masking holds text back between writes, so once the two differ, what is shown is masked on its own. */
  #shown: OutputLog | undefined;
  #closed = false;

  constructor(
    private readonly host: Host,
    private readonly options: () => Options,
  ) {}

  write(stream: OutputStream, data: string | Uint8Array, live = true): void {
    if (this.#closed) return;
    if (!live) this.#shown ??= this.host.openOutput({ ...this.options(), file: undefined });
    this.#log().write(stream, data);
    if (live) this.#shown?.write(stream, data);
  }

  fileOf(stream: OutputStream): string | undefined {
    return this.#log().fileOf(stream);
  }

  close(): void {
    this.#closed = true;
    this.#shown?.close();
    this.#opened?.close();
  }

  #log(): OutputLog {
    if (this.#opened) return this.#opened;
    const options = this.options();
    this.#opened = this.host.openOutput({
      ...options,
      onText: (stream, text) => this.#shown ?? options.onText(stream, text),
    });
    return this.#opened;
  }
}
