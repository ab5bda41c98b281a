import type { Host, OutputLog, OutputStream } from "@catalyst/definition";

type Options = Parameters<Host["openOutput"]>[0];

/** A step's log, of which parts may be kept off the terminal. */
export class StepOutput implements OutputLog {
  readonly #log: OutputLog;
  /** Masking holds text back between writes, so once the two differ, what is shown is masked on its own. */
  #shown: OutputLog | undefined;

  constructor(
    private readonly host: Host,
    private readonly options: Options,
  ) {
    this.#log = host.openOutput({ ...options, onText: (stream, text) => this.#shown ?? options.onText(stream, text) });
  }

  write(stream: OutputStream, data: string | Uint8Array, live = true): void {
    if (!live) this.#shown ??= this.host.openOutput({ ...this.options, file: undefined });
    this.#log.write(stream, data);
    if (live) this.#shown?.write(stream, data);
  }

  fileOf(stream: OutputStream): string | undefined {
    return this.#log.fileOf(stream);
  }

  close(): void {
    this.#shown?.close();
    this.#log.close();
  }
}
