import { createHash } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ActionContext, CatalystError } from "@catalyst/definition";
import { instructionsFor } from "../files/instructions.js";
import type { Agent, Turn, TurnEnd } from "./agent.js";
import type { TaskConfig } from "./config.js";
import { firstAvailable } from "./fallback.js";
import { earlierWork, gateFeedback, opening, UNFINISHED } from "./messages.js";
import { nextMessage, type Progress } from "./progress.js";
import { claim, share, sharedBy } from "./sharing.js";
import { DEFAULT_SILENCE, Silence } from "./silence.js";
import { joinedSummaries, Summary, taskSummary } from "./summary.js";
import { StepTranscript } from "./transcript.js";

/** The step's own agent, and then its fallbacks, which are made only when they are needed. */
export type Agents = [Agent<unknown>, ...(() => Promise<Agent<unknown>>)[]];
export type Ending = Exclude<TurnEnd, { kind: "lost" }>;

/** Milliseconds between two records of the summary within a turn, each of which is a write to disk. */
const SUMMARY_INTERVAL = 10_000;

/** A step's conversation: what is said next, to whom, and what the journal keeps of it. */
export class Conversation {
  readonly #opening: string;
  readonly #summary: Summary;
  readonly #transcript: StepTranscript;
  readonly #unfinished: boolean;
  #agent: Agent<unknown>;
  #progress: Progress;
  #summarizedAt = 0;

  constructor(
    private readonly agents: Agents,
    private readonly config: TaskConfig,
    private readonly context: ActionContext,
  ) {
    [this.#agent] = agents;
    this.#opening = opening(config);
    // A run may go on in another clone, whose paths differ.
    const portable = this.#opening.replaceAll(context.root, "");
    const task = createHash("sha256")
      .update(`${this.#agent.kind}\n${context.secrets.mask(portable)}`)
      .digest("hex");
    const recorded = context.progress as Progress | undefined;
    const earlier = recorded?.task === task ? recorded : undefined;
    this.#unfinished = recorded?.phase === "open" && recorded.state !== undefined;
    this.#summary = new Summary(earlier?.summary, context.secrets.mask, () => this.#recordSummary());
    this.#transcript = new StepTranscript(context, this.#summary);
    this.#progress = {
      task,
      phase: "open",
      state: earlier?.state,
      holder: earlier?.holder,
      summary: earlier?.summary,
      baseline: recorded?.baseline,
      snapshot: recorded?.snapshot,
      message: earlier && nextMessage(earlier, context),
    };
  }

  get progress(): Readonly<Progress> {
    return this.#progress;
  }

  async record(change: Partial<Progress>): Promise<void> {
    const { state, summary } = { ...this.#progress, ...change };
    // Where no conversation has begun, there is none to stand in for.
    this.#progress = {
      ...this.#progress,
      ...change,
      summary: state === undefined ? summary : this.#summary.text() || undefined,
    };
    // A secret step's next attempt has to do without the model's earlier words.
    const hidden = this.context.secret && {
      summary: undefined,
      ...(this.#agent.stateHoldsText && { state: undefined }),
    };
    await this.context.recordProgress({ ...this.#progress, ...hidden });
  }

  /** Lets a later step `continue` this conversation. */
  share(): void {
    const { config, context } = this;
    const before = config.continue === undefined ? undefined : sharedBy(config.continue, context)?.summary;
    const summary = joinedSummaries([before, taskSummary(context.secrets.mask(config.prompt)), this.#summary.text()]);
    share({ kind: this.#agent.kind, state: this.#progress.state, summary }, context);
  }

  async turn(): Promise<Ending> {
    const { index = 0 } = this.#progress.holder ?? {};
    return firstAvailable({
      size: this.agents.length,
      first: index < this.agents.length ? index : 0,
      talk: (next) => this.#talkTo(next),
      handTo: (next) => this.record({ state: undefined, holder: { index: next } }),
      warn: this.context.logger.warning,
    });
  }

  async #talkTo(index: number): Promise<Ending> {
    const [own, ...fallbacks] = this.agents;
    this.#agent = (await fallbacks[index - 1]?.()) ?? own;
    const { kind } = this.#agent;
    // The list of fallbacks may have been edited since.
    if ((this.#progress.holder ? this.#progress.holder.kind : own.kind) !== kind) this.#progress.state = undefined;
    this.#progress.holder = index === 0 ? undefined : { index, kind };
    if (index > 0) this.#transcript.note(`The step is in the hands of its fallback, ${this.#agent.title}.`);
    try {
      return await this.#exchange();
    } finally {
      if (this.#progress.state !== undefined && !this.context.signal.aborted) await this.record({});
    }
  }

  async #exchange(): Promise<Ending> {
    const { context, config } = this;
    const { state, message, summary } = this.#progress;
    const notice = this.#unfinished ? UNFINISHED : undefined;
    const shared = config.continue === undefined ? undefined : sharedBy(config.continue, context);
    const gates = context.feedback && gateFeedback(context.feedback.message);
    const whole = [
      this.#opening,
      summary && earlierWork(summary, "task"),
      summary && gates !== message && gates,
      message,
      notice,
    ];
    if (message) this.#summary.told(message);

    let end: TurnEnd | undefined;
    // An open turn's message is sent again, since it may never have arrived.
    if (state !== undefined) end = await this.#send([notice, message ?? this.#opening], { state, borrowed: false });
    else if (config.continue !== undefined && shared?.kind === this.#agent.kind) {
      const taken = this.#agent.continuesInPlace && !claim(config.continue, shared, context);
      end = await this.#send(whole, { state: shared.state, borrowed: true, taken });
    }
    if (end && end.kind !== "lost") return end;
    if (state !== undefined || config.continue !== undefined) {
      const whose = state === undefined ? `of "${config.continue}"` : "of this step";
      const helped = summary || shared?.summary ? " and a summary" : "";
      context.logger.warning(
        `The conversation ${whose} cannot be continued, so a new one starts with the full prompt${helped}.`,
      );
    }
    const instructions = config.instructions && instructionsFor(context, this.#agent.readsInstructions);
    end = await this.#send([instructions, shared?.summary && earlierWork(shared.summary, "step"), ...whole], {
      borrowed: false,
    });
    if (end.kind !== "lost") return end;
    throw new CatalystError("The agent could not start a conversation.", "AIProviderError", "See the step's log.");
  }

  async #send(
    parts: (string | false | undefined)[],
    conversation: Pick<Turn<unknown>, "state" | "borrowed" | "taken">,
  ): Promise<TurnEnd> {
    const { context } = this;
    const log = this.#progress.message && context.feedback?.output;
    // A run's own logs are out of an agent's reach, so it gets a copy.
    const attachments = log ? await mkdtemp(join(tmpdir(), "catalyst-gate-")) : undefined;
    const logFile = attachments && join(attachments, "output.log");
    const message = context.secrets.mask(
      [...parts, logFile && `The whole output of the gate is in ${logFile}`].filter(Boolean).join("\n\n"),
    );
    const silence = new Silence(this.#longestSilence());
    const signal = AbortSignal.any([context.signal, silence.signal]);
    this.#transcript.sent(message);
    silence.restart();
    try {
      if (logFile && log) await writeFile(logFile, log);
      return await this.#agent.turn({
        ...conversation,
        message,
        attachments,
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
      if (attachments) await rm(attachments, { recursive: true, force: true });
    }
  }

  /** A model that is asked over HTTP may think for as long as its step's `timeout` allows. */
  #longestSilence(): number {
    const allowed = this.#agent.kind === "model" ? (this.context.timeout ?? 0) : 0;
    return this.config.inactivityTimeout ?? Math.max(DEFAULT_SILENCE, allowed);
  }

  /** For a machine that is lost in the middle of a long turn. The engine itself notices a journal that cannot be written. */
  #recordSummary(): void {
    if (Date.now() - this.#summarizedAt < SUMMARY_INTERVAL || this.#agent.stateHoldsText) return;
    this.#summarizedAt = Date.now();
    this.record({}).catch(() => {});
  }
}
