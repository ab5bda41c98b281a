import { type ActionContext, isCatalystError, textOf } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import {
  APICallError,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  RetryError,
  streamText,
  type ToolSet,
} from "ai";
import type { Agent, Question, Turn, TurnEnd } from "../conversation/agent.js";
import {
  apiError,
  isOverBudget,
  OVER_BUDGET,
  outOfTurns,
  refused,
  truncatedError,
  usageLimit,
} from "../conversation/errors.js";
import { settingsOf } from "../settings.js";
import { languageModel } from "./language-model.js";
import type { Provider } from "./provider.js";

interface ModelOptions {
  system: string;
  tools: string[];
  maxTokens?: number;
  maxTurns?: number;
}

interface Reply {
  text: string;
  usedTools: boolean;
  messages: ModelMessage[];
}

const DEFAULT_TURNS = 100;
/** The AI SDK sits out a shorter `Retry-After` by itself. */
const LONG_WAIT = 60_000;

/** Talks to a model through the Vercel AI SDK. The conversation itself is kept in the journal. */
export class ModelAgent implements Agent<ModelMessage[]> {
  readonly kind = "model";
  readonly stateHoldsText = true;

  constructor(
    private readonly provider: Provider,
    private readonly options: ModelOptions,
    private readonly context: ActionContext,
  ) {}

  async turn(turn: Turn<ModelMessage[]>): Promise<TurnEnd> {
    const { context, options, provider } = this;
    if (provider.key) context.secrets.add(provider.key);
    // The SDK would print its warnings past the run's own output.
    globalThis.AI_SDK_LOG_WARNINGS ??= false;
    const model = await languageModel(provider, context.fetch);
    const questions: Question[] = [];
    const tools =
      options.tools.length > 0 ? (await import("./tools.js")).modelTools(options.tools, context, questions) : undefined;
    let messages: ModelMessage[] = [...(turn.state ?? []), { role: "user", content: turn.message }];
    // With tools, a crash may leave work done that the next attempt has to be told of.
    if (tools) await turn.save(turn.state ?? []);

    for (let left = options.maxTurns ?? DEFAULT_TURNS; left > 0; left--) {
      let reply: Reply;
      try {
        reply = await this.#request(model, messages, tools, turn);
      } catch (error) {
        return this.#failure(error);
      }
      if (!reply.usedTools && reply.text.trim() === "") return { kind: "answer", text: "" };
      messages = [...messages, ...reply.messages];
      await turn.save(messages);
      if (!reply.usedTools) return { kind: "answer", text: reply.text };
      if (questions.length > 0) return { kind: "questions", questions };
      if (isOverBudget(context)) return OVER_BUDGET;
    }
    throw outOfTurns();
  }

  async #request(
    model: LanguageModel,
    messages: ModelMessage[],
    tools: ToolSet | undefined,
    turn: Turn<ModelMessage[]>,
  ): Promise<Reply> {
    const { transcript, signal } = turn;
    turn.heard();
    const result = streamText({
      model,
      messages,
      tools,
      abortSignal: signal,
      maxOutputTokens: this.options.maxTokens,
      system: this.context.secrets.mask(this.options.system),
      onError: () => {},
    });
    let text = "";
    let usedTools = false;
    let running = 0;
    for await (const part of result.fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") {
        text += part.text;
        transcript.text(part.text);
      } else if (part.type === "tool-call") {
        usedTools = true;
        running++;
        transcript.toolCall(part.toolName, part.input);
      } else if (part.type === "tool-result" || part.type === "tool-error") {
        running--;
        const failed = part.type === "tool-error";
        transcript.toolResult(failed ? messageOf(part.error) : textOf(part.output), failed);
      } else if (part.type === "finish-step") {
        this.#report(part.usage);
        if (part.finishReason === "length") throw truncatedError();
        if (part.finishReason === "content-filter") throw refused();
        if (part.finishReason === "error" || (part.finishReason === "other" && part.rawFinishReason === undefined))
          throw new Error("The reply broke off before its end.");
      }
      if (running > 0) turn.working();
      else turn.heard();
    }
    signal.throwIfAborted();
    return { text, usedTools, messages: (await result.response).messages };
  }

  #report({ inputTokens = 0, outputTokens = 0, inputTokenDetails }: LanguageModelUsage): void {
    const { context } = this;
    const { model = "" } = this.provider;
    const price = settingsOf(context).prices?.[model];
    const cached = inputTokenDetails.cacheReadTokens ?? 0;
    const usd =
      price &&
      ((inputTokens - cached) * price.input +
        cached * (price.cachedInput ?? price.input) +
        outputTokens * price.output) /
        1e6;
    if (!price && context.remainingBudget().usd !== undefined)
      context.logger.warning(
        `The price of ${model} is unknown, so the budget in dollars does not count it. Add it to ai.prices in .xe/config.yaml.`,
      );
    context.reportSpending({ tokens: inputTokens + outputTokens, usd }, model);
  }

  #failure(thrown: unknown): TurnEnd {
    if (isCatalystError(thrown)) throw thrown;
    const { name, keyName, baseUrl } = this.provider;
    const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
    const call = APICallError.isInstance(error) ? error : undefined;
    const after = call?.responseHeaders?.["retry-after"] ?? "";
    const until = /^\d+$/.test(after) ? Date.now() + Number(after) * 1000 : Date.parse(after);
    if (call?.statusCode === 429 && until - Date.now() >= LONG_WAIT) return usageLimit(`"${name}"`, until);
    const signIn = keyName ? `Check ${keyName}.` : `Name its key in ai.providers.${name}.apiKeyEnv in .xe/config.yaml.`;
    const detail = call && call.statusCode === undefined ? `${messageOf(error)} (${baseUrl})` : messageOf(error);
    throw apiError(`The provider "${name}"`, call?.statusCode, detail, signIn);
  }
}
