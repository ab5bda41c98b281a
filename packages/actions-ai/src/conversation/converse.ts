import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ActionContext, CatalystError, type PlaybookActionResult } from "@catalyst/definition";
import { changedFiles, type Fingerprints, fingerprints } from "../files/protect.js";
import type { Agent, Question, Turn, TurnEnd } from "./agent.js";
import type { ConversationConfig } from "./config.js";
import { dataOrText, jsonIn } from "./json.js";
import { answerMessage, gateFeedback, opening, questionWait, schemaFeedback, UNFINISHED } from "./messages.js";
import { DEFAULT_SILENCE, Silence } from "./silence.js";
import { StepTranscript } from "./transcript.js";

type Config = ConversationConfig & { prompt: string };

/** What the journal keeps of a step's conversation. */
interface Progress<TState> {
  /** A hash of the agent's kind and the opening prompt. An edit to either starts over. */
  task: string;
  state?: TState;
  /** `open` is a turn that has not come to its end. */
  phase: "open" | "asked" | "misfit" | "answered";
  /** What follows the opening prompt: the message of the open turn, or of the next after a misfit. */
  message?: string;
  questions?: Question[];
  /** The protected files before the agent's turn, until they are found unchanged. */
  baseline?: Fingerprints;
}

/** Takes one turn of a step's conversation, and judges its end. The engine calls again for a repair, an answer or a resume. */
export async function converse<TState>(
  agent: Agent<TState>,
  config: Config,
  context: ActionContext,
): Promise<PlaybookActionResult> {
  if (!statSync(context.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new CatalystError(`There is no folder "${context.cwd}".`, "AIInvalidCwd", "Correct the step's cwd.");
  const problemsWith = config.schema && (await import("./schema.js")).compileSchema(config.schema);
  const conversation = new Conversation(agent, config, context);
  const end = await conversation.turn();
  if (end.kind === "wait") return { wait: end.wait };
  if (end.kind === "questions") {
    await conversation.record({ phase: "asked", questions: end.questions });
    return { wait: questionWait(end.questions) };
  }

  const { text } = end;
  if (text.trim() === "")
    throw new CatalystError("The reply is empty.", "AIResponseEmpty", "Resume the run to ask again.");
  let value: unknown = config.return === undefined ? text : dataOrText(text, config.return);
  if (problemsWith) {
    const json = jsonIn(text, { amidProse: true });
    value = json && (problemsWith(json.value).length === 0 || problemsWith(text).length > 0) ? json.value : text;
    const problems = json || problemsWith(text).length === 0 ? problemsWith(value) : ["the answer is not JSON"];
    if (problems.length > 0) {
      await conversation.record({ phase: "misfit", message: schemaFeedback(problems) });
      const message = `The answer does not fit the schema: ${problems.join("; ")}.`;
      const error = new CatalystError(message, "AISchemaMismatch", "Resume the run for more attempts.");
      return { value: text, error: Object.assign(error, { metadata: { repairable: true, problems } }) };
    }
  }
  await conversation.record({ phase: "answered", message: undefined });
  const absent = config.outputs?.filter((file) => !existsSync(resolve(context.cwd, file))) ?? [];
  if (absent.length > 0) {
    const message = `The gate "outputs" did not pass: there is no ${absent.join(", no ")}.`;
    return { value, error: new CatalystError(message, "GateFailed", "Resume the run for more attempts.") };
  }
  conversation.share();
  return { value };
}

class Conversation<TState> {
  readonly #opening: string;
  readonly #transcript: StepTranscript;
  readonly #unfinished: boolean;
  #progress: Progress<TState>;

  constructor(
    private readonly agent: Agent<TState>,
    private readonly config: Config,
    private readonly context: ActionContext,
  ) {
    this.#opening = opening(config);
    this.#transcript = new StepTranscript(context);
    // A run may go on in another clone, whose paths differ.
    const portable = this.#opening.replaceAll(context.root, "");
    const task = createHash("sha256")
      .update(`${agent.kind}\n${context.secrets.mask(portable)}`)
      .digest("hex");
    const recorded = context.progress as Progress<TState> | undefined;
    const earlier = recorded?.task === task ? recorded : undefined;
    this.#unfinished = recorded?.phase === "open" && recorded.state !== undefined;
    this.#progress = {
      task,
      phase: "open",
      state: earlier?.state,
      baseline: recorded?.baseline,
      message: earlier && nextMessage(earlier, context),
    };
  }

  async record(change: Partial<Progress<TState>>): Promise<void> {
    this.#progress = { ...this.#progress, ...change };
    // A secret step's next attempt has to do without the model's earlier words.
    const hidden = this.context.secret && this.agent.stateHoldsText;
    await this.context.recordProgress(hidden ? { ...this.#progress, state: undefined } : this.#progress);
  }

  /** Lets a later step `continue` this conversation. */
  share(): void {
    const { name, secret, variables } = this.context;
    if (name !== undefined && !secret)
      variables.set(variableFor(name), { kind: this.agent.kind, state: this.#progress.state });
  }

  async turn(): Promise<Exclude<TurnEnd, { kind: "lost" }>> {
    const { protect = [] } = this.config;
    const { cwd, signal } = this.context;
    if (protect.length === 0) return this.#exchange();
    const baseline = this.#progress.baseline ?? (await fingerprints(protect, cwd));
    await this.record({ baseline });
    const [end] = await Promise.allSettled([this.#exchange()]);
    signal.throwIfAborted();
    const changed = changedFiles(baseline, await fingerprints(protect, cwd));
    if (changed.length > 0) {
      const guidance = "Put them back as they were, then resume the run.";
      const message = `The agent changed protected files: ${changed.join(", ")}.`;
      throw Object.assign(new CatalystError(message, "ProtectedFileChanged", guidance), { metadata: { changed } });
    }
    // What a gate or a person does to them between turns is not the agent's doing.
    await this.record({ baseline: undefined });
    if (end.status === "rejected") throw end.reason;
    return end.value;
  }

  async #exchange(): Promise<Exclude<TurnEnd, { kind: "lost" }>> {
    const { state, message } = this.#progress;
    const notice = this.#unfinished ? UNFINISHED : undefined;
    const whole = [this.#opening, message, notice];
    const { continue: earlier } = this.config;
    if (state !== undefined || earlier !== undefined) {
      const borrowed = state === undefined;
      const known = state ?? this.#conversationOf(earlier as string);
      // An open turn's message is sent again, since it may never have arrived.
      const parts = borrowed ? whole : [notice, message ?? this.#opening];
      const end = known === undefined ? undefined : await this.#send(parts, { state: known, borrowed });
      if (end && end.kind !== "lost") return end;
      const warning = `The conversation ${borrowed ? `of "${earlier}"` : "of this step"} cannot be continued, so a new one starts with the full prompt.`;
      this.context.logger.warning(warning);
    }
    const end = await this.#send(whole, { borrowed: false });
    if (end.kind !== "lost") return end;
    throw new CatalystError("The agent could not start a conversation.", "AIProviderError", "See the step's log.");
  }

  #conversationOf(step: string): TState | undefined {
    const shared = this.context.variables.get(variableFor(step)) as { kind: string; state: TState } | undefined;
    return shared?.kind === this.agent.kind ? shared.state : undefined;
  }

  /** A model that is asked over HTTP may think for as long as its step's `timeout` allows. */
  #longestSilence(): number {
    const allowed = this.agent.kind === "model" ? (this.context.timeout ?? 0) : 0;
    return this.config.inactivityTimeout ?? Math.max(DEFAULT_SILENCE, allowed);
  }

  async #send(
    parts: (string | undefined)[],
    { state, borrowed }: Pick<Turn<TState>, "state" | "borrowed">,
  ): Promise<TurnEnd> {
    const message = this.context.secrets.mask(parts.filter(Boolean).join("\n\n"));
    const silence = new Silence(this.#longestSilence());
    const signal = AbortSignal.any([this.context.signal, silence.signal]);
    this.#transcript.sent(message);
    silence.restart();
    try {
      return await this.agent.turn({
        message,
        state,
        borrowed,
        signal,
        transcript: this.#transcript,
        save: (saved) => this.record({ state: saved }),
        heard: () => silence.restart(),
        working: () => silence.stop(),
      });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      silence.stop();
      this.#transcript.endLine();
    }
  }
}

function nextMessage({ phase, message, questions }: Progress<unknown>, context: ActionContext): string | undefined {
  const { answer, feedback } = context;
  if (phase === "asked")
    return answer ? answerMessage(questions ?? [], answer) : "The user has not seen your question. Ask again.";
  if (phase === "answered") return feedback ? gateFeedback(feedback.message) : "Give your whole answer again.";
  return message;
}

function variableFor(step: string): string {
  return `$conversation:${step}`;
}
