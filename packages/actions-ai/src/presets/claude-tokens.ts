import type { SDKPartialAssistantMessage } from "@anthropic-ai/claude-agent-sdk";

const COUNTS = ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"] as const;
type Usage = Partial<Record<(typeof COUNTS)[number], number | null>>;

/** Counts the tokens of Claude's replies as they are streamed. */
export class StreamedTokens {
  model: string | undefined;
  #usage: Usage = {};

  /** The tokens of the request that this event ends, if it ends one. */
  count(event: SDKPartialAssistantMessage["event"]): number | undefined {
    if (event.type === "message_start") {
      this.model = event.message.model;
      this.#usage = { ...event.message.usage };
    }
    if (event.type !== "message_delta") return undefined;
    for (const count of COUNTS) this.#usage[count] = event.usage[count] ?? this.#usage[count];
    return totalTokens(this.#usage);
  }
}

export function totalTokens(usage: Usage): number {
  return COUNTS.reduce((total, count) => total + (usage[count] ?? 0), 0);
}
