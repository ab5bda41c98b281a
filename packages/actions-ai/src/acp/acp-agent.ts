import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import * as acp from "@agentclientprotocol/sdk";
import { type ActionContext, CatalystError } from "@catalyst/definition";
import { isRecord, messageOf, textFromBytes } from "@catalyst/definition/kit";
import type { Agent, Question, Turn, TurnEnd } from "../conversation/agent.js";
import type { McpServer } from "../conversation/config.js";
import { isOverBudget, OVER_BUDGET, outOfTurns, refused, truncatedError } from "../conversation/errors.js";
import { Fence } from "../files/fence.js";
import type { AgentConfig } from "./config.js";
import { Connection, type Handlers } from "./connection.js";
import { DEFAULT_TOOLS, decide, refusalOf } from "./permissions.js";

interface Session {
  id: string;
  /** Our own name for it, since two agents may give the same id. */
  key: string;
  /** An agent reports what a whole session has cost. */
  usd: number;
}

const AUTH_REQUIRED = -32000;
const MOST_KEPT = 8;
/** Agents that cannot load a session stay alive between turns, or a repair would find no conversation. */
const kept = new Map<string, Connection>();

/** Talks to a coding agent over the Agent Client Protocol. */
export class AcpAgent implements Agent<Session> {
  readonly kind: string;
  readonly #questions: Question[] = [];
  #text = "";
  #overBudget = false;

  constructor(
    private readonly command: string[],
    private readonly config: AgentConfig,
    private readonly context: ActionContext,
  ) {
    this.kind = `acp ${command.join(" ")}`;
  }

  async turn(turn: Turn<Session>): Promise<TurnEnd> {
    const { context } = this;
    const key = turn.state?.key ?? randomUUID();
    const running = kept.get(key);
    kept.delete(key);
    const connection = running?.alive ? running : new Connection(this.command, this.config.env, context);
    const kill = (): void => connection.kill();
    turn.signal.addEventListener("abort", kill);
    let keep = false;
    try {
      const opened = connection === running ? { id: turn.state?.id, loads: false } : await this.#open(connection, turn);
      if (opened.id === undefined) return { kind: "lost" };
      const end = await this.#prompt(connection, { id: opened.id, key, usd: turn.state?.usd ?? 0 }, turn);
      keep = !opened.loads;
      if (keep) await keepAlive(key, connection, context);
      return end;
    } catch (error) {
      throw await this.#failure(error, connection);
    } finally {
      turn.working();
      turn.signal.removeEventListener("abort", kill);
      connection.handlers = undefined;
      if (!keep) await connection.close();
    }
  }

  async #open({ agent }: Connection, { state }: Turn<Session>): Promise<{ id?: string; loads: boolean }> {
    const { initialize, session } = acp.methods.agent;
    const { agentCapabilities: can = {} } = await agent.request(initialize, {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, elicitation: { form: {} } },
    });
    const resumes = Boolean(can.sessionCapabilities?.resume);
    const loads = resumes || can.loadSession === true;
    const place = { cwd: this.context.cwd, mcpServers: Object.entries(this.config.mcpServers ?? {}).map(serverOf) };
    if (!state) return { id: (await agent.request<acp.NewSessionResponse>(session.new, place)).sessionId, loads };
    if (!loads) return { loads };
    try {
      await agent.request(resumes ? session.resume : session.load, { ...place, sessionId: state.id });
      return { id: state.id, loads };
    } catch (error) {
      if (error instanceof acp.RequestError && error.code !== AUTH_REQUIRED) return { loads };
      throw error;
    }
  }

  async #prompt(connection: Connection, session: Session, turn: Turn<Session>): Promise<TurnEnd> {
    const { prompt, cancel } = acp.methods.agent.session;
    const sessionId = session.id;
    await turn.save({ ...session });
    const stop = (): void => void connection.agent.notify(cancel, { sessionId }).catch(() => {});
    connection.handlers = this.#handlers(session, turn, stop);
    const response = await connection.agent.request(prompt, {
      sessionId,
      prompt: [{ type: "text", text: turn.message }],
    });
    // Token counts are not yet in the stable protocol, but agents send them.
    const usage: unknown = Reflect.get(response, "usage");
    this.context.reportSpending({ tokens: isRecord(usage) ? Number(usage.totalTokens) : 0 });
    await turn.save({ ...session });

    const { stopReason } = response;
    if (this.#questions.length > 0) return { kind: "questions", questions: this.#questions };
    if (stopReason === "end_turn") return { kind: "answer", text: this.#text };
    if (this.#overBudget) return OVER_BUDGET;
    if (stopReason === "cancelled") throw new Error("it cancelled its turn");
    throw { max_tokens: truncatedError, max_turn_requests: outOfTurns, refusal: refused }[stopReason]();
  }

  #handlers(session: Session, turn: Turn<Session>, stop: () => void): Handlers {
    const { context } = this;
    const { transcript } = turn;
    const { tools = [...DEFAULT_TOOLS, ...(this.config.mcpServers ? ["Other"] : [])] } = this.config;
    const fence = new Fence(context);
    const calls = new Map<string, acp.ToolCallUpdate>();
    let afterTool = false;
    const allowed = (path: string, kind: "read" | "edit"): string => {
      const refusal = refusalOf({ kind, locations: [{ path }] }, tools, fence);
      if (refusal === undefined) return resolve(context.cwd, path);
      transcript.note(refusal);
      throw new acp.RequestError(-32602, refusal);
    };
    return {
      update: (update) => {
        if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
          // The answer is what the agent says last.
          this.#text = (afterTool ? "" : this.#text) + update.content.text;
          afterTool = false;
          transcript.text(update.content.text);
        } else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
          afterTool ||= update.sessionUpdate === "tool_call";
          if (update.sessionUpdate === "tool_call") transcript.toolCall(update.title, update.rawInput);
          calls.set(update.toolCallId, { ...calls.get(update.toolCallId), ...update });
          if (update.status === "completed" || update.status === "failed") {
            calls.delete(update.toolCallId);
            transcript.toolResult(JSON.stringify(update.rawOutput ?? update.content ?? ""), update.status === "failed");
          }
        } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
          const { amount } = update.cost;
          context.reportSpending({ usd: amount >= session.usd ? amount - session.usd : amount });
          session.usd = amount;
          this.#overBudget = isOverBudget(context);
          if (this.#overBudget) stop();
        }
        if (calls.size > 0) turn.working();
        else turn.heard();
      },
      permission: (request) => {
        const refusal = refusalOf({ ...calls.get(request.toolCall.toolCallId), ...request.toolCall }, tools, fence);
        if (refusal) transcript.note(refusal);
        return decide(request, refusal === undefined);
      },
      read: async ({ path, line, limit }) => {
        const bytes = await readFile(allowed(path, "read")).catch((error: NodeJS.ErrnoException) => {
          throw error.code === "ENOENT" ? acp.RequestError.resourceNotFound(path) : error;
        });
        // The agent edits by writing the whole text back, as UTF-8.
        const text = textFromBytes(bytes, { name: path, encoding: "utf-8", keepMark: true });
        const first = Math.max(0, (line ?? 1) - 1);
        return {
          content: text
            .split(/(?<=\n)/)
            .slice(first, limit == null ? undefined : first + limit)
            .join(""),
        };
      },
      write: async ({ path, content }) => context.writeFile(allowed(path, "edit"), content),
      elicit: ({ message }) => {
        // The answer may take days, so the turn ends here and the answer opens the next.
        this.#questions.push({ question: message });
        stop();
        return { action: "cancel" };
      },
    };
  }

  async #failure(error: unknown, connection: Connection): Promise<unknown> {
    if (error instanceof CatalystError) return error;
    const agent = `The agent "${this.command[0]}"`;
    if (error instanceof acp.RequestError && error.code === AUTH_REQUIRED)
      return new CatalystError(
        `${agent} is not signed in: ${error.message}`,
        "AIAuthenticationFailed",
        "Start it yourself and sign in, then resume the run.",
      );
    const died = !connection.alive;
    await connection.close();
    const data = error instanceof acp.RequestError && error.data ? ` ${JSON.stringify(error.data)}` : "";
    const why = died ? await connection.ended : messageOf(error) + data;
    return new CatalystError(
      `${agent} failed: ${why}`,
      "AgentFailed",
      "Check that the command speaks the Agent Client Protocol, then resume the run.",
      error,
    );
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

function serverOf([name, { url, type, command = "", args = [], env = {}, headers = {} }]: [
  string,
  McpServer,
]): acp.McpServer {
  const pairs = (map: Record<string, string>): { name: string; value: string }[] =>
    Object.entries(map).map(([key, value]) => ({ name: key, value }));
  if (url === undefined) return { name, command, args, env: pairs(env) };
  return { type: type === "sse" ? "sse" : "http", name, url, headers: pairs(headers) };
}
