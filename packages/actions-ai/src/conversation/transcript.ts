import { type ActionContext, textOf } from "@catalyst/definition";
import { isRecord, pathInProject } from "@catalyst/definition/kit";
import type { Transcript } from "./agent.js";
import type { Summary } from "./summary.js";

const SUBJECTS = ["file_path", "filePath", "notebook_path", "command", "pattern", "path", "url", "query"];

export class StepTranscript implements Transcript {
  #midLine = false;

  constructor(
    private readonly context: ActionContext,
    private readonly summary: Summary,
  ) {}

  sent(message: string): void {
    this.#detail("prompt", message);
  }

  text(text: string): void {
    if (text === "") return;
    this.context.output(text);
    this.summary.said(text);
    this.#midLine = !text.endsWith("\n");
  }

  toolCall(name: string, input: unknown): void {
    const subject = textOf(subjectOf(input) ?? "");
    // Masked before it is cut, since a cut could leave half of a secret.
    const [line = ""] = this.context.secrets
      .mask(name.includes(pathInProject(this.context.cwd, subject)) ? name : `${name} ${subject}`)
      .split("\n");
    this.note(`→ ${line.slice(0, 180)}`);
    this.summary.used(line.slice(0, 180));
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

/** What a tool call is about, such as its file or its command. */
export function subjectOf(input: unknown): unknown {
  return isRecord(input) ? SUBJECTS.map((key) => input[key]).find((value) => value) : undefined;
}
