import { randomUUID } from "node:crypto";
import * as acp from "@agentclientprotocol/sdk";
import { type ActionContext, CatalystError, isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Agent, Turn, TurnEnd } from "../conversation/agent.js";
import { OVER_BUDGET, outOfTurns, refused, truncatedError, usageLimit } from "../conversation/errors.js";
import type { Job } from "../conversation/job.js";
import { LIMIT_NOTICE, limitEnd } from "../conversation/limits.js";
import { refusalFeedback } from "../conversation/messages.js";
import { Connection } from "./connection.js";
import { endFor, endForText } from "./failure.js";
import { Guard } from "./guard.js";
import type { AcpChoice } from "./launch.js";
import { type Setup, setUp } from "./launch.js";
import { Meter } from "./meter.js";
import { Prompt } from "./prompt.js";
import { configure, openSession, type Session } from "./session.js";

const MOST_KEPT = 8;
const MOST_REFUSALS = 20;
const TIME_TO_CANCEL = 2000;
/** Agents that cannot load a session stay alive between turns, or a repair would find no conversation. */
const kept = new Map<string, Connection>();

/** Talks to a coding agent over the Agent Client Protocol. */
export class AcpAgent implements Agent<Session> {
  readonly kind: string;
  readonly title: string;
  readonly continuesInPlace = true;
  readonly readsInstructions?: string[];
  readonly #agent: { who: string; signIn: string };
  #prompt: Prompt | undefined;
  #promptEnded: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly choice: AcpChoice,
    private readonly job: Job,
    private readonly context: ActionContext,
  ) {
    const { command, preset } = choice;
    this.kind = `acp ${command.join(" ")}`;
    this.title = preset?.title ?? `the agent "${command[0]}"`;
    this.readsInstructions = preset?.instructions;
    this.#agent = {
      who: preset?.title ?? `The agent "${command[0]}"`,
      signIn: preset?.signIn ?? "Start it yourself and sign in, then resume the run.",
    };
  }

  async turn(turn: Turn<Session>): Promise<TurnEnd> {
    const { context } = this;
    const key = turn.state?.key ?? randomUUID();
    const running = turn.taken ? undefined : kept.get(key);
    if (running) kept.delete(key);
    const setup = await setUp(this.choice, this.job, context, {
      attachments: turn.attachments,
      ask: async (asked) => this.#prompt?.ask(asked),
    });
    // An adapter may exit before the agent that it started does.
    const options = { env: setup.env, needs: setup.needs, stopsLeftovers: this.choice.preset !== undefined };
    const connection = running?.alive ? running : new Connection(setup.command, options, context);
    const kill = (): void => connection.kill();
    turn.signal.addEventListener("abort", kill);
    let keep = false;
    try {
      turn.signal.throwIfAborted();
      const opened =
        connection === running && turn.state
          ? { session: turn.state, loads: false, model: this.job.model }
          : await this.#open(connection, setup, turn);
      if (!opened) return { kind: "lost" };
      const session = { ...opened.session, key, turns: (opened.session.turns ?? 0) + 1 };
      await turn.save({ ...session });
      const meter = new Meter(session, this.choice.preset, opened.model, context);
      const end = await this.#converse(connection, session, { turn, meter, setup }).finally(() =>
        turn.save({ ...session }),
      );
      keep = !opened.loads;
      if (keep) await keepAlive(key, connection, context);
      return end;
    } catch (error) {
      return await this.#failure(error, connection);
    } finally {
      turn.working();
      turn.signal.removeEventListener("abort", kill);
      connection.handlers = undefined;
      if (!keep) await connection.close();
      await setup.release();
    }
  }

  async #open(
    { agent }: Connection,
    setup: Setup,
    turn: Turn<Session>,
  ): Promise<{ session: Omit<Session, "key">; loads: boolean; model?: string } | undefined> {
    const { preset } = this.choice;
    const opened = await openSession(agent, turn, {
      ...setup,
      cwd: this.context.cwd,
      lendsFiles: preset?.files !== "itself",
    });
    if (!opened) return undefined;
    const model = await configure(agent, opened, {
      ...this.job,
      who: this.#agent.who,
      toldAtLaunch: preset !== undefined,
    });
    return { session: { usd: 0, ...turn.state, id: opened.id }, loads: opened.loads, model };
  }

  /** Sends the turn's message, and then the reason for each refusal that ended a prompt. */
  async #converse(
    connection: Connection,
    { id: sessionId }: Session,
    { turn, meter, setup }: { turn: Turn<Session>; meter: Meter; setup: Setup },
  ): Promise<TurnEnd> {
    const { context } = this;
    const { preset } = this.choice;
    const { session } = acp.methods.agent;
    const guard = new Guard(setup, preset, context);
    const cancel = async (): Promise<void> => {
      await connection.agent.notify(session.cancel, { sessionId }).catch(() => {});
      await Promise.race([this.#promptEnded, new Promise((late) => setTimeout(late, TIME_TO_CANCEL).unref())]);
    };
    // Agents take a prompt that begins so as a command of their own, and a value is never one.
    let text = /^\s*[/$!]/.test(turn.message) ? `The task:\n${turn.message}` : turn.message;
    for (let refusals = 0; refusals < MOST_REFUSALS; refusals++) {
      const prompt = new Prompt({ turn, preset, guard, meter, context, cancel });
      connection.handlers = this.#prompt = prompt;
      const reply = connection.agent.request(session.prompt, { sessionId, prompt: [{ type: "text", text }] });
      this.#promptEnded = reply.catch(() => {});
      const response = await reply.catch((error: unknown): acp.PromptResponse => {
        // An agent that we stopped may report that as an error.
        if (prompt.stopped && error instanceof acp.RequestError) return { stopReason: "cancelled" };
        throw error;
      });
      meter.promptEnded(response);
      const end = this.#endOf(prompt, response);
      if (end) return end;
      text = refusalFeedback(prompt.refusals);
    }
    const message = `${this.#agent.who} was refused ${MOST_REFUSALS} times in one turn. The last reason: ${this.#prompt?.refusals[0]}`;
    throw new CatalystError(message, "AgentFailed", "Give the step the tools that it needs, or change its prompt.");
  }

  /** Gives nothing where a refusal ended the prompt. */
  #endOf(prompt: Prompt, { stopReason }: acp.PromptResponse): TurnEnd | undefined {
    const { text, questions, overstep, hopeless, limitEnds: until } = prompt;
    const { who } = this.#agent;
    if (overstep) {
      const guidance =
        "Check what it changed. Then list the tool, or set the agent up to ask first, and resume the run.";
      throw new CatalystError(
        `${who} did what the step does not allow, without asking: ${overstep}`,
        "AgentOverstepped",
        guidance,
      );
    }
    if (hopeless) return endForText(hopeless.detail, { ...this.#agent, ...hopeless, until });
    if (prompt.failed) return endForText(text, { ...this.#agent, until });
    if (questions.length > 0) return { kind: "questions", questions };
    const answered = stopReason === "end_turn" && !prompt.endsOnTool;
    if (!answered && prompt.overBudget) return OVER_BUDGET;
    if (!answered && prompt.refusals.length > 0) return undefined;
    if (LIMIT_NOTICE.test(text.trim())) return usageLimit(who, until ?? limitEnd(text), text);
    if (stopReason === "end_turn") return { kind: "answer", text };
    if (stopReason === "cancelled") throw new Error("it cancelled its turn");
    throw { max_tokens: truncatedError, max_turn_requests: outOfTurns, refusal: refused }[stopReason]();
  }

  async #failure(error: unknown, connection: Connection): Promise<TurnEnd> {
    if (isCatalystError(error)) throw error;
    if (error instanceof acp.RequestError && connection.alive)
      return endFor(error, this.#prompt?.text ?? "", { ...this.#agent, until: this.#prompt?.limitEnds });
    const died = !connection.alive;
    await connection.close();
    const guidance = "Check that the command speaks the Agent Client Protocol, then resume the run.";
    const why = died ? await connection.ended : messageOf(error);
    throw new CatalystError(`${this.#agent.who} failed: ${why}`, "AgentFailed", guidance, error);
  }
}

async function keepAlive(key: string, connection: Connection, context: ActionContext): Promise<void> {
  const release = async (name: string): Promise<void> => {
    const idle = kept.get(name);
    kept.delete(name);
    await idle?.close();
  };
  kept.set(key, connection);
  context.onRelease?.(() => release(key));
  const [oldest = key] = kept.keys();
  if (kept.size > MOST_KEPT || !context.onRelease) await release(oldest);
}
