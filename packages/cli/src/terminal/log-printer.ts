import { createReadStream } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { type StepReport, textOf } from "@catalyst/definition";
import { logFilesOf } from "@catalyst/persistence/internal";
import { formatError, formatLabel, formatStatus } from "./format.js";
import { printable, stdout } from "./io.js";

/** Prints steps' output and logs. Given a step again, it prints only what has been added. */
export class LogPrinter {
  /** How far each file has been read. Its path is no key, since that changes when the run is archived. */
  readonly #files = new Map<string, { bytes: number; decoder: StringDecoder }>();
  readonly #said = new Set<string>();
  #heading: string | undefined;
  #midLine = false;

  async printNew(step: StepReport): Promise<void> {
    const { path, attempts, logs, answers, error } = step;
    const { colors } = stdout;
    for (const [index, attempt] of attempts.entries()) {
      if (attempts.length > 1) this.#once(step, `attempt ${index}`, colors.dim(`attempt ${index + 1}`));
      for (const [stream, file] of logFilesOf(attempt))
        await this.#file(step, `${attempt.startTime} ${index} ${stream}`, file);
      if (attempt.error && index < attempts.length - 1)
        this.#once(step, `error ${index}`, formatError(attempt.error, colors));
    }
    for (const [index, { display, level, message, data }] of logs.entries()) {
      const text = display ? message : `${level} ${message}${data === undefined ? "" : ` ${textOf(data)}`}`;
      this.#once(step, `log ${index}`, printable(text));
    }
    for (const [index, { decision, choices = [], by, comment, at }] of answers.entries()) {
      const what = [decision === "approve" ? "approved" : "rejected", ...choices].join(" ");
      const text = `${what} by ${by} at ${new Date(at).toISOString()}${comment ? `: ${comment}` : ""}`;
      this.#once(step, `answer ${index}`, printable(text));
    }
    if (error?.step === path) this.#once(step, "error", formatError(error, colors));
  }

  endLine(): void {
    if (this.#midLine) stdout.line();
    this.#midLine = false;
  }

  #once(step: StepReport, what: string, line: string): void {
    const key = `${step.path} ${what}`;
    if (this.#said.has(key)) return;
    this.#said.add(key);
    this.#head(step);
    this.endLine();
    stdout.line(line);
  }

  async #file(step: StepReport, what: string, file: string): Promise<void> {
    const key = `${step.path} ${what}`;
    const read = this.#files.get(key) ?? { bytes: 0, decoder: new StringDecoder() };
    this.#files.set(key, read);
    try {
      for await (const chunk of createReadStream(file, { start: read.bytes }) as AsyncIterable<Buffer>) {
        this.#head(step);
        if (read.bytes === 0) this.endLine();
        read.bytes += chunk.length;
        const text = read.decoder.write(chunk);
        stdout.write(stdout.isTerminal ? printable(text) : text);
        this.#midLine = !text.endsWith("\n");
        await stdout.drained();
      }
    } catch (error) {
      // The run has just been archived, and the next report says where to.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }

  #head(step: StepReport): void {
    if (this.#heading === step.path) return;
    this.#heading = step.path;
    this.endLine();
    const { colors } = stdout;
    const label = formatLabel(step);
    const place = label === step.path ? "" : colors.dim(` (${printable(step.path)})`);
    stdout.line(`${colors.bold(`── ${label}`)} ${formatStatus(step.status, colors)}${place}`);
  }
}
