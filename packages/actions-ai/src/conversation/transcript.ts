import { type ActionContext, textOf } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import type { Transcript } from "./agent.js";

const SUBJECTS = ["file_path", "notebook_path", "command", "pattern", "path", "url", "query"];

export class StepTranscript implements Transcript {
  #midLine = false;

  constructor(private readonly context: ActionContext) {}

  sent(message: string): void {
    this.#detail("prompt", message);
  }

  text(text: string): void {
    if (text === "") return;
    this.context.output(text);
    this.#midLine = !text.endsWith("\n");
  }

  toolCall(name: string, input: unknown): void {
    const subject = isRecord(input) ? SUBJECTS.map((key) => input[key]).find((value) => value) : undefined;
    // Masked before it is cut, since a cut could leave half of a secret.
    const [line = ""] = this.context.secrets.mask(textOf(subject ?? "")).split("\n");
    this.note(`→ ${name} ${line.slice(0, 160)}`.trimEnd());
    if (input !== undefined) this.#detail(`${name} input`, JSON.stringify(input));
  }

  toolResult(text: string, failed: boolean): void {
    this.#detail(failed ? "tool error" : "tool result", text);
  }

  note(line: string): void {
    this.endLine();
    this.context.output(`${line}\n`);
  }

  endLine(): void {
    if (this.#midLine) this.text("\n");
  }

  #detail(title: string, text: string): void {
    this.endLine();
    this.context.output(`[${title}]\n${text.trimEnd()}\n[end]\n`, "stdout", { live: false });
  }
}
