import type { SDKMessage, SDKPartialAssistantMessage, SDKResultMessage } from "@anthropic-ai/claude-agent-sdk";
import { type ActionContext, CatalystError, textOf } from "@catalyst/definition";
import type { Turn, TurnEnd } from "../conversation/agent.js";
import {
  OVER_BUDGET,
  outOfTurns,
  type Refusal,
  refused,
  truncatedError,
  usageLimit,
  waitOrThrow,
} from "../conversation/errors.js";
import { LIMIT_NOTICE, limitEnd } from "../conversation/limits.js";
import { SIGN_IN } from "../presets/claude-home.js";
import { StreamedTokens, totalTokens } from "../presets/claude-tokens.js";

const CLAUDE = { who: "Claude", signIn: SIGN_IN };

/** Follows the messages of one query: shows them, counts their tokens, and works out how the turn ended. */
export class Listener {
  result: SDKResultMessage | undefined;
  /** Set where there is no point in letting the SDK go on trying. */
  hopeless: Refusal | undefined;
  #limit: { until?: number } | undefined;
  #error: string | undefined;
  readonly #tokens = new StreamedTokens();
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
        this.hopeless = { ...CLAUDE, status: 401, detail: message.error };
    } else if (message.type === "result") {
      this.result = message;
      // A reply that was not streamed has not been counted yet.
      this.#report(Math.max(0, totalTokens(message.usage) - this.#reported));
    }
    if (this.#tools.size > 0) this.turn.working();
    else this.turn.heard();
  }

  end(result: SDKResultMessage): TurnEnd {
    if (result.subtype === "error_max_budget_usd") return OVER_BUDGET;
    if (result.subtype === "error_max_turns") throw outOfTurns();
    const text = result.subtype === "success" ? result.result : result.errors.join("\n");
    if (LIMIT_NOTICE.test(text.trim()) || (result.is_error && this.#limit))
      return usageLimit("Claude", this.#limit?.until ?? limitEnd(text), text);
    if (result.stop_reason === "max_tokens" || this.#error === "max_output_tokens") throw truncatedError();
    if (result.stop_reason === "refusal") throw refused();
    if (result.subtype === "success" && !result.is_error) return { kind: "answer", text };
    if (this.#error === "authentication_failed")
      throw new CatalystError(`Claude refused the key or sign-in: ${text}`, "AIAuthenticationFailed", SIGN_IN);
    const status = result.subtype === "success" ? result.api_error_status : undefined;
    return waitOrThrow({ ...CLAUDE, status: status ?? undefined, detail: text });
  }

  #stream(event: SDKPartialAssistantMessage["event"]): void {
    this.#report(this.#tokens.count(event) ?? 0);
    if (event.type === "message_start") {
      this.#streamed.add(event.message.id);
    } else if (event.type === "message_delta") {
      this.turn.transcript.endLine();
    } else if (event.type === "content_block_delta" && event.delta.type === "text_delta") {
      this.turn.transcript.text(event.delta.text);
    }
  }

  #report(tokens: number): void {
    this.#reported += tokens;
    if (tokens > 0) this.context.reportSpending({ tokens }, this.#tokens.model);
  }
}
