import { isUtf8 } from "node:buffer";
import { type OutputStream, type UnusableValue, unusableValue } from "@catalyst/definition";

/** Keeps a stream's bytes up to a limit, and past it only their count. */
export class Capture {
  #chunks: Buffer[] = [];
  #size = 0;
  readonly #stream: OutputStream;
  readonly #limit: number;

  constructor(stream: OutputStream, limit: number) {
    this.#stream = stream;
    this.#limit = limit;
  }

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    if (this.#size <= this.#limit) this.#chunks.push(chunk);
    else this.#chunks = [];
  }

  bytes(): Buffer | undefined {
    return this.#size <= this.#limit ? Buffer.concat(this.#chunks) : undefined;
  }

  value(logFile: () => string | undefined): string | UnusableValue {
    if (this.#size === 0) return "";
    const bytes = Buffer.concat(this.#chunks);
    if (this.#size <= this.#limit && isUtf8(bytes)) return bytes.toString();
    const file = logFile();
    const where = file === undefined ? "" : ` All of it is in ${file}.`;
    if (this.#size > this.#limit) {
      return unusableValue(
        "ValueTooLarge",
        `The step's ${this.#stream} is ${this.#size} bytes, and a value may hold ${this.#limit}.${where}`,
        "Send the output to a file and pass its path, or raise limits.valueBytes in .xe/config.yaml.",
      );
    }
    return unusableValue(
      "OutputNotText",
      `The step's ${this.#stream} is not UTF-8 text.${where}`,
      "Send the output to a file and pass its path, or pipe it through base64 or iconv.",
    );
  }
}
