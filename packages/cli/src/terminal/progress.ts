import type { EngineEvent } from "@catalyst/definition";
import { LOG_LEVELS, type LogEntry, type LogLevel, type OutputStream, textOf } from "@catalyst/definition";
import { firstLine, formatDiagnostic, formatDuration, formatLabel } from "./format.js";
import { type Out, printable, stderr, stdout } from "./io.js";
import { LiveArea } from "./live.js";

export interface ProgressOptions {
  level: LogLevel;
  /** Shows only errors and what `display` says. */
  quiet: boolean;
  /** Shows flows, too. */
  everyStep: boolean;
  /** Keeps stdout free for the result. */
  json: boolean;
}

interface Running {
  label: string;
  /** A shorter label, for each line of its output. */
  tag: string;
  began: number;
  /** What has come of each stream since its last line break. */
  partial: Record<OutputStream, string>;
  shown: number;
}

/** The screen, while a question or an interactive step has it. */
interface Taken {
  step?: string;
  isMidLine?: boolean;
  /** The lines of others, which are shown afterwards. */
  deferred: [Out, string][];
  waiting: (() => void)[];
}

const TAG_LENGTH = 30;
const LONGEST_LINE = 262_144;
/** Past this, a step's output goes only to its log. */
const MOST_SHOWN = 10_000_000;

/** Shows a run as it goes: live on a terminal, and as plain lines elsewhere. */
export class Progress {
  /** How many steps with an effect have ended. */
  steps = 0;
  readonly #running = new Map<string, Running>();
  /** The labels of the flows that are running. */
  readonly #flows = new Map<string, string>();
  readonly #rounds = new Map<string, string>();
  readonly #live = stderr.isTerminal ? new LiveArea(stderr, () => this.#liveLines()) : undefined;
  readonly #out: Out;
  #taken: Taken | undefined;

  constructor(private readonly options: ProgressOptions) {
    this.#out = options.json ? stderr : stdout;
  }

  readonly onEvent = (event: EngineEvent): void => {
    const { colors } = stderr;
    switch (event.type) {
      case "run-start":
        this.#note(
          `${colors.bold(printable(event.playbook))} ${colors.dim(`${event.resumed ? "resumed, " : ""}run ${event.runId}`)}`,
        );
        if (!this.options.quiet) this.#live?.start();
        break;
      case "step-start": {
        if (!event.effect) this.#flows.set(event.step, event.label ?? event.step);
        if (!this.options.everyStep && (!event.effect || event.quiet)) break;
        const { label: own = event.step, items } = event;
        const label = formatLabel({ label: own, items });
        const tag = formatLabel({ label: own, items }, TAG_LENGTH);
        this.#running.set(event.step, { label, tag, began: Date.now(), partial: { stdout: "", stderr: "" }, shown: 0 });
        if (!this.#live) this.#note(`> ${label}`);
        break;
      }
      case "step-end":
        this.#stepEnded(event);
        break;
      case "round":
        this.#rounds.set(event.step, `${event.index + 1}${event.count === undefined ? "" : `/${event.count}`}`);
        break;
      case "output":
        if (this.#taken?.step === event.step) {
          // It may be a prompt, which no line break follows.
          stderr.write(printable(event.text));
          this.#taken.isMidLine = !event.text.endsWith("\n");
        } else if (!this.options.quiet) this.#output(event.step, event.stream, event.text);
        break;
      case "display":
        this.#print(
          this.#out,
          this.#out.isTerminal ? printable(event.message.replace(/\n$/, "")) : event.message.replace(/\n$/, ""),
        );
        break;
      case "log":
        this.#log(event.entry);
        break;
      case "retry":
        this.#flush(event.step);
        this.#note(
          colors.yellow(
            `↻ ${this.#labelOf(event.step)}  attempt ${event.attempt}${event.delay ? ` in ${formatDuration(event.delay)}` : ""}, after ${event.error.code}: ${firstLine(event.error.message)}`,
          ),
        );
        break;
      case "wait":
        this.#flush(event.wait.step);
        this.#running.delete(event.wait.step);
        if (event.wait.kind === "timer")
          this.#note(colors.dim(`… ${printable(event.wait.step)}  ${event.wait.message}`));
        break;
      case "answered": {
        const { decision, choices } = event.answer;
        const answer = choices?.join(", ") ?? (decision === "approve" ? "approved" : "rejected");
        this.#note(`? ${firstLine(event.wait.message)} ${colors.dim(`(autonomous: ${firstLine(answer)})`)}`);
        break;
      }
      case "warning":
        if (this.#shows("warning"))
          this.#print(
            stderr,
            `${colors.yellow("warning")} ${printable(`${event.step ? `${event.step}: ` : ""}${event.message}`)}`,
          );
        break;
      case "diagnostic":
        if (this.#shows("warning") && !event.diagnostic.hint)
          this.#print(stderr, formatDiagnostic(event.diagnostic, colors));
        break;
    }
  };

  /** Gives the screen to one question or program at a time. What `step` prints meanwhile is shown as it comes. */
  async during<T>(work: () => Promise<T>, { signal, step }: { signal: AbortSignal; step?: string }): Promise<T> {
    while (this.#taken) await this.#untilFree(signal);
    signal.throwIfAborted();
    this.#live?.stop();
    const taken: Taken = { step, deferred: [], waiting: [] };
    this.#taken = taken;
    try {
      return await work();
    } finally {
      this.#taken = undefined;
      if (taken.isMidLine) stderr.line();
      for (const [out, line] of taken.deferred) out.line(line);
      if (!this.options.quiet) this.#live?.start();
      for (const wake of taken.waiting) wake();
    }
  }

  #untilFree(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((wake) => {
      this.#taken?.waiting.push(wake);
      signal.addEventListener("abort", () => wake(), { once: true });
    });
  }

  end(): void {
    for (const step of this.#running.keys()) this.#flush(step);
    this.#running.clear();
    this.#rounds.clear();
    this.#live?.stop();
  }

  #stepEnded({ step, status, milliseconds, error }: Extract<EngineEvent, { type: "step-end" }>): void {
    const { colors } = stderr;
    const running = this.#running.get(step);
    this.#flush(step);
    this.#running.delete(step);
    this.#rounds.delete(step);
    this.#flows.delete(step);
    if (status === "skipped" && this.#shows("verbose")) this.#note(colors.dim(`- ${printable(step)}  skipped`));
    if (!running) return;
    this.steps++;
    const mark =
      status === "completed"
        ? error
          ? colors.yellow("!")
          : colors.green("✓")
        : status === "failed"
          ? colors.red("✗")
          : colors.dim("-");
    const outcome =
      status === "failed" ? `${error?.code ?? "did not pass"}, ` : status === "cancelled" ? "cancelled, " : "";
    this.#note(`${mark} ${running.label} ${colors.dim(`(${outcome}${formatDuration(milliseconds)})`)}`);
  }

  #output(step: string, stream: OutputStream, text: string): void {
    const running = this.#running.get(step);
    if (!running) this.#lines(step, stream, text.replace(/\n$/, ""));
    if (!running || running.shown > MOST_SHOWN) return;
    running.shown += text.length;
    const pending = running.partial[stream] + text;
    const end = pending.length > LONGEST_LINE && !pending.includes("\n") ? pending.length : pending.lastIndexOf("\n");
    running.partial[stream] = pending.slice(end + 1);
    if (end !== -1) this.#lines(step, stream, pending.slice(0, end));
    if (running.shown > MOST_SHOWN) this.#note(`${running.label}: the rest of its output is only in its log.`);
  }

  #flush(step: string): void {
    const partial = this.#running.get(step)?.partial;
    for (const stream of ["stdout", "stderr"] as const) {
      if (!partial?.[stream]) continue;
      this.#lines(step, stream, partial[stream]);
      partial[stream] = "";
    }
  }

  #lines(step: string, stream: OutputStream, text: string): void {
    const out = stream === "stdout" ? this.#out : stderr;
    const prefix = out.colors.dim(`[${this.#running.get(step)?.tag ?? printable(step)}] `);
    // A progress bar redraws its line with carriage returns, of which only the last state is worth a line.
    const lines = text.split("\n").map((line) => prefix + printable(line.replace(/\r+$/, "").split("\r").at(-1) ?? ""));
    this.#print(out, lines.join("\n"));
  }

  #log({ level, message, data }: LogEntry): void {
    if (!this.#shows(level)) return;
    const out = level === "error" || level === "warning" ? stderr : this.#out;
    const { colors } = out;
    const paint = level === "error" ? colors.red : level === "warning" ? colors.yellow : colors.dim;
    const details = data !== undefined && this.#shows("verbose") ? ` ${colors.dim(printable(textOf(data)))}` : "";
    this.#print(out, `${paint(level)} ${printable(message)}${details}`);
  }

  #labelOf(step: string): string {
    return this.#running.get(step)?.label ?? firstLine(this.#flows.get(step) ?? step, 80);
  }

  #shows(level: LogLevel): boolean {
    return LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(this.options.level);
  }

  #note(line: string): void {
    if (!this.options.quiet) this.#print(stderr, line);
  }

  #print(out: Out, line: string): void {
    this.#live?.clear();
    if (this.#taken) this.#taken.deferred.push([out, line]);
    else out.line(line);
  }

  #liveLines(): string[] {
    const now = Date.now();
    const loops = Array.from(this.#rounds, ([step, round]) => `${this.#labelOf(step)}  ${round}`);
    return [
      ...loops,
      ...Array.from(this.#running.values(), ({ label, began }) => `${label}  ${formatDuration(now - began)}`),
    ];
  }
}
