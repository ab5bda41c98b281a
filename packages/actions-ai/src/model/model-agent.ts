import { type ActionContext, isCatalystError, textOf } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { APICallError, type LanguageModelUsage, type ModelMessage, RetryError, streamText, type ToolSet } from "ai";
import type { Agent, Question, Turn, TurnEnd } from "../conversation/agent.js";
import { isOverBudget, OVER_BUDGET, outOfTurns, refused, truncatedError, waitOrThrow } from "../conversation/errors.js";
import type { Job } from "../conversation/job.js";
import { Fence } from "../files/fence.js";
import { costOf, priceOf } from "../pricing/prices.js";
import { languageModel, providerOptions } from "./language-model.js";
import { contextWarning } from "./ollama.js";
import type { Api, Provider } from "./provider.js";
import { structuredOutput } from "./structured.js";

interface Reply {
  text: string;
  usedTools: boolean;
  messages: ModelMessage[];
}

const DEFAULT_TURNS = 100;
/** The AI SDK sits out a shorter `Retry-After` by itself. */
const LONG_WAIT = 60_000;
/** How a server answers for an API that it does not have. */
const NO_SUCH_API = [404, 405, 501];

/** Talks to a model through the Vercel AI SDK. The conversation itself is kept in the journal. */
export class ModelAgent implements Agent<ModelMessage[]> {
  readonly kind = "model";
  readonly stateHoldsText = true;
  readonly title: string;
  #apis: Api[];
  #structured: ReturnType<typeof structuredOutput>;

  constructor(
    private readonly provider: Provider,
    private readonly options: Job,
    private readonly context: ActionContext,
  ) {
    this.title = `the provider "${provider.name}"`;
    this.#apis = provider.apis;
    this.#structured = structuredOutput(options.schema);
  }

  async turn(turn: Turn<ModelMessage[]>): Promise<TurnEnd> {
    const { context, options, provider } = this;
    if (provider.key) context.secrets.add(provider.key);
    // The SDK would print its warnings past the run's own output.
    globalThis.AI_SDK_LOG_WARNINGS ??= false;
    const questions: Question[] = [];
    const tools = options.tools.length > 0 ? await this.#tools(turn, questions) : undefined;
    let messages: ModelMessage[] = [...(turn.state ?? []), { role: "user", content: turn.message }];
    // With tools, a crash may leave work done that the next attempt has to be told of.
    if (tools) await turn.save(turn.state ?? []);

    let warned = false;
    for (let left = options.maxTurns ?? DEFAULT_TURNS; left > 0; left--) {
      if (provider.name === "ollama" && !warned) warned = await this.#warnIfTooLong(messages);
      let reply: Reply;
      try {
        reply = await this.#ask(messages, tools, turn);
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

  async #tools({ attachments }: Turn<ModelMessage[]>, questions: Question[]): Promise<ToolSet> {
    const { context, options } = this;
    const fence = new Fence(context, { denied: options.playbook, readable: attachments });
    const { ownTools } = await import("../tools/tools.js");
    return ownTools(options.tools, { context, fence, ask: (asked) => void questions.push(...asked) });
  }

  async #warnIfTooLong(messages: ModelMessage[]): Promise<boolean> {
    const warning = await contextWarning(
      this.#system().length + JSON.stringify(messages).length,
      this.provider,
      this.context,
    );
    if (warning) this.context.logger.warning(warning);
    return warning !== undefined;
  }

  #system(): string {
    return this.context.secrets.mask([this.options.role, this.options.system].filter(Boolean).join("\n\n"));
  }

  /** Makes a request, and makes it again in a plainer form if the server does not know this one. */
  async #ask(messages: ModelMessage[], tools: ToolSet | undefined, turn: Turn<ModelMessage[]>): Promise<Reply> {
    for (;;) {
      try {
        return await this.#request(messages, tools, turn);
      } catch (error) {
        const status = (APICallError.isInstance(error) && error.statusCode) || 0;
        if (this.#apis.length > 1 && NO_SUCH_API.includes(status)) this.#apis = this.#apis.slice(1);
        else if (this.#structured && (status === 400 || status === 422)) this.#structured = undefined;
        else throw error;
      }
    }
  }

  async #request(messages: ModelMessage[], tools: ToolSet | undefined, turn: Turn<ModelMessage[]>): Promise<Reply> {
    const { transcript, signal } = turn;
    const { options, provider } = this;
    // Some servers that are held to a schema can no longer call a tool.
    const structured = tools && !["claude", "openai"].includes(provider.name) ? undefined : this.#structured;
    turn.heard();
    const result = streamText({
      model: await languageModel(provider, this.#apis[0] ?? "chat", this.context.fetch),
      messages,
      tools,
      output: structured?.output,
      providerOptions: providerOptions(options.effort, structured?.strict ?? false),
      abortSignal: signal,
      maxOutputTokens: options.maxTokens,
      system: this.#system() || undefined,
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
    const price = priceOf(model, context);
    const usd =
      price &&
      costOf({ input: inputTokens, output: outputTokens, cached: inputTokenDetails.cacheReadTokens ?? 0 }, price);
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
    const long = call?.statusCode === 429 && until - Date.now() >= LONG_WAIT;
    const signIn = keyName ? `Check ${keyName}.` : `Name its key in ai.providers.${name}.apiKeyEnv in .xe/config.yaml.`;
    const detail = call && call.statusCode === undefined ? `${messageOf(error)} (${baseUrl})` : messageOf(error);
    return waitOrThrow({
      who: `The provider "${name}"`,
      status: call?.statusCode,
      detail,
      signIn,
      until: long ? until : undefined,
    });
  }
}
