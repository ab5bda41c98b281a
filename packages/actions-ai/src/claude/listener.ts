import type { SDKMessage, SDKPartialAssistantMessage, SDKResultMessage } from "@anthropic-ai/claude-agent-sdk";
import { type ActionContext, CatalystError, textOf } from "@catalyst/definition";
import type { Turn, TurnEnd } from "../conversation/agent.js";
import { apiError, OVER_BUDGET, outOfTurns, refused, truncatedError, usageLimit } from "../conversation/errors.js";
import { SIGN_IN } from "./sdk.js";

const COUNTS = ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"] as const;
type Usage = Partial<Record<(typeof COUNTS)[number], number | null>>;

/** The whole of a reply that only tells of the subscription's limit. */
const LIMIT_NOTICE =
  /^(?:Claude (?:AI )?usage limit reached(?:\|(\d+)|\b.{0,120})|You['’](?:ve (?:hit|reached) your|re out of) [\w -]{0,30}(?:limit|usage)(?: ?[·∙•].{0,120})?|[\w -]{1,20} limit reached ?[·∙•] ?resets.{0,120})$/i;

/** Follows the messages of one query: shows them, counts their tokens, and works out how the turn ended. */
export class Listener {
  result: SDKResultMessage | undefined;
  /** Set where there is no point in letting the SDK go on trying. */
  hopeless: CatalystError | undefined;
  #limit: { until?: number } | undefined;
  #error: string | undefined;
  #usage: Usage = {};
  #model: string | undefined;
  #reported = 0;
  #tools = new Set<string>();
  #streamed = new Set<string>();

  constructor(
    private readonly turn: Pick<Turn<unknown>, "transcript" | "heard" | "working">,
    private readonly context: ActionContext,
  ) {}

  hear(message: SDKMessage): void {
    const { transcript } = this.turn;
    if (message.type === "stream_event") this.#stream(message.event);
    else if (message.type === "assistant") {
      this.#error = message.error;
      for (const block of message.message.content) {
        if (block.type === "text" && !this.#streamed.has(message.message.id)) transcript.note(block.text);
        if (block.type !== "tool_use") continue;
        this.#tools.add(block.id);
        transcript.toolCall(block.name, block.input);
      }
    } else if (message.type === "user" && Array.isArray(message.message.content)) {
      for (const block of message.message.content) {
        if (block.type !== "tool_result") continue;
        this.#tools.delete(block.tool_use_id);
        const parts = Array.isArray(block.content) ? block.content : [{ type: "text", text: block.content }];
        const text = parts.map((part) => ("text" in part ? textOf(part.text ?? "") : `(${part.type})`)).join("\n");
        transcript.toolResult(text, block.is_error === true);
      }
    } else if (message.type === "rate_limit_event") {
      const { status, resetsAt } = message.rate_limit_info;
      this.#limit = status === "rejected" ? { until: resetsAt && resetsAt * 1000 } : undefined;
    } else if (message.type === "system" && message.subtype === "api_retry") {
      transcript.note(`The request failed (${message.error_status ?? message.error}), and is tried again.`);
      // The first retry may renew a sign-in.
      if (message.error_status === 401 && message.attempt > 1)
        this.hopeless = apiError("Claude", 401, message.error, SIGN_IN);
    } else if (message.type === "result") {
      this.result = message;
      // A reply that was not streamed has not been counted yet.
      this.#report(Math.max(0, sum(message.usage) - this.#reported));
    }
    if (this.#tools.size > 0) this.turn.working();
    else this.turn.heard();
  }

  end(result: SDKResultMessage): TurnEnd {
    if (result.subtype === "error_max_budget_usd") return OVER_BUDGET;
    if (result.subtype === "error_max_turns") throw outOfTurns();
    const text = result.subtype === "success" ? result.result : result.errors.join("\n");
    const notice = LIMIT_NOTICE.exec(text.trim());
    if (notice || (result.is_error && this.#limit))
      return usageLimit("Claude", this.#limit?.until ?? (notice?.[1] ? Number(notice[1]) * 1000 : undefined), text);
    if (result.stop_reason === "max_tokens" || this.#error === "max_output_tokens") throw truncatedError();
    if (result.stop_reason === "refusal") throw refused();
    if (result.subtype === "success" && !result.is_error) return { kind: "answer", text };
    if (this.#error === "authentication_failed")
      throw new CatalystError(`Claude refused the key or sign-in: ${text}`, "AIAuthenticationFailed", SIGN_IN);
    const status = result.subtype === "success" ? result.api_error_status : undefined;
    throw apiError("Claude", status ?? undefined, text, SIGN_IN);
  }

  #stream(event: SDKPartialAssistantMessage["event"]): void {
    if (event.type === "message_start") {
      this.#streamed.add(event.message.id);
      this.#model = event.message.model;
      this.#usage = { ...event.message.usage };
    } else if (event.type === "message_delta") {
      for (const count of COUNTS) this.#usage[count] = event.usage[count] ?? this.#usage[count];
      this.#report(sum(this.#usage));
      this.turn.transcript.endLine();
    } else if (event.type === "content_block_delta" && event.delta.type === "text_delta") {
      this.turn.transcript.text(event.delta.text);
    }
  }

  #report(tokens: number): void {
    this.#reported += tokens;
    if (tokens > 0) this.context.reportSpending({ tokens }, this.#model);
  }
}

function sum(usage: Usage): number {
  return COUNTS.reduce((total, count) => total + (usage[count] ?? 0), 0);
}
