const LONGEST_ENTRY = 1500;
const LONGEST = 6000;

/** The gist of a conversation, short enough for the journal. It stands in for one that can no longer be continued. */
export class Summary {
  #entries: string;
  #saying = "";

  constructor(
    earlier: string | undefined,
    private readonly mask: (text: string) => string,
    private readonly onToolCall: () => void,
  ) {
    this.#entries = earlier ?? "";
  }

  told(message: string): void {
    this.#add(`The agent was told: ${message}`);
  }

  /** A piece of what the model says. */
  said(text: string): void {
    this.#saying += text;
  }

  used(call: string): void {
    this.#add(`It used: ${call}`);
    this.onToolCall();
  }

  text(): string {
    this.#add("");
    return this.#entries;
  }

  #add(entry: string): void {
    const said = this.#saying.trim() && `It said: ${this.#saying.trim()}`;
    this.#saying = "";
    // Masked before it is cut, since a cut could leave half of a secret.
    this.#entries = joinedSummaries([
      this.#entries,
      ...[said, entry].map((one) => shortened(this.mask(one), LONGEST_ENTRY)),
    ]);
  }
}

export function taskSummary(prompt: string): string {
  return `The task was: ${shortened(prompt, LONGEST_ENTRY)}`;
}

export function joinedSummaries(parts: (string | undefined)[]): string {
  return shortened(parts.filter(Boolean).join("\n"), LONGEST);
}

/** Keeps the start, which says what was wanted, and more of the end, which says how far it got. */
function shortened(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const start = Math.floor(longest / 3);
  return `${text.slice(0, start)}\n…\n${text.slice(start + 3 - longest)}`;
}
