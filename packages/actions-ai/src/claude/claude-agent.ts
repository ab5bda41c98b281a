import { randomUUID } from "node:crypto";
import type {
  HookCallback,
  McpServerConfig,
  Options,
  SDKResultMessage,
  SpawnOptions,
} from "@anthropic-ai/claude-agent-sdk";
import { type ActionContext, CatalystError, type ProgramNeeds } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Agent, Question, Turn, TurnEnd } from "../conversation/agent.js";
import { isOverBudget, OVER_BUDGET, waitOrThrow } from "../conversation/errors.js";
import type { Job } from "../conversation/job.js";
import { Fence } from "../files/fence.js";
import { withCommonNeeds } from "../files/needs.js";
import { claudeNeeds } from "../presets/claude-home.js";
import { placeOf } from "../presets/place.js";
import { settingsOf } from "../settings.js";
import { Listener } from "./listener.js";
import { refusalOf, toolOptions } from "./permissions.js";
import { ClaudeProcess } from "./process.js";
import { loadSdk } from "./sdk.js";

interface Session {
  id: string;
  /** The SDK's total for a conversation includes its earlier queries. */
  usd: number;
}

/** Talks to Claude through the Claude Agent SDK. */
export class ClaudeAgent implements Agent<Session> {
  readonly kind = "claude-agent";
  readonly title = "Claude";
  readonly readsInstructions: string[];
  #questions: Question[] = [];
  #stoppedAtBudget = false;

  constructor(
    private readonly options: Job,
    private readonly context: ActionContext,
  ) {
    this.readsInstructions = settingsOf(context).claudeSettings?.includes("project") ? ["CLAUDE.md"] : [];
  }

  async turn(turn: Turn<Session>): Promise<TurnEnd> {
    const { context } = this;
    const { state, borrowed } = turn;
    const sdk = await loadSdk(context);
    const session = { id: state && !borrowed ? state.id : randomUUID(), usd: state?.usd ?? 0 };
    const listener = new Listener(turn, context);
    let child: ClaudeProcess | undefined;
    const options: Options = {
      ...this.#queryOptions(turn),
      ...(state && !borrowed ? { resume: state.id } : { sessionId: session.id }),
      ...(state && borrowed && { resume: state.id, forkSession: true }),
      spawnClaudeCodeProcess: (spawn) => {
        child = new ClaudeProcess(spawn, context, {
          signal: turn.signal,
          needs: context.sandbox && this.#needs(spawn, turn),
        });
        return child;
      },
    };
    await turn.save(session);

    let thrown: unknown;
    try {
      for await (const message of sdk.query({ prompt: turn.message, options })) {
        listener.hear(message);
        if (listener.hopeless) child?.kill();
      }
    } catch (error) {
      // After a result that is an error, the SDK also throws.
      thrown = error;
      if (!listener.result) child?.kill();
    }
    turn.working();
    const stderr = (await child?.ended) ?? "";
    const { result, hopeless } = listener;
    if (state && result?.subtype === "error_during_execution" && /No conversation found/i.test(result.errors.join()))
      return { kind: "lost" };
    if (result) await turn.save({ ...session, usd: this.#reportCost(result, session.usd) });
    if (hopeless) return waitOrThrow(hopeless);
    if (!result) {
      const message = `Claude Code ended without an answer: ${stderr.trim() || messageOf(thrown)}`;
      throw new CatalystError(message, "AIProviderError", "Resume the run to go on with the conversation.", thrown);
    }
    if (this.#questions.length > 0) return { kind: "questions", questions: this.#questions };
    return this.#stoppedAtBudget ? OVER_BUDGET : listener.end(result);
  }

  #queryOptions({ attachments }: Turn<Session>): Options {
    const { context } = this;
    const { tools, model, effort, role, maxTurns, maxTokens, mcpServers = {}, playbook } = this.options;
    const settings = settingsOf(context);
    const { baseUrl, apiKeyEnv } = settings.providers?.claude ?? {};
    const key = apiKeyEnv && context.env[apiKeyEnv];
    if (key) context.secrets.add(key);
    const system = context.secrets.mask([role, this.options.system].filter(Boolean).join("\n\n")) || undefined;
    const fence = new Fence(context, { denied: playbook, readable: attachments });
    const servers = Object.entries(mcpServers).map(([name, server]) => [
      name,
      { type: server.url ? "http" : "stdio", ...server } as McpServerConfig,
    ]);
    return {
      ...toolOptions(tools, Object.keys(mcpServers), { fence, sandboxed: context.sandbox !== undefined }),
      cwd: context.cwd,
      additionalDirectories: [context.root],
      model,
      effort: effort as Options["effort"],
      maxTurns,
      maxBudgetUsd: context.remainingBudget().usd,
      mcpServers: Object.fromEntries(servers),
      // On the command line, `ps` would show a server's token.
      mcpServersDelivery: servers.length > 0 ? "initialize" : undefined,
      systemPrompt:
        system && role && tools.length === 0 ? system : { type: "preset", preset: "claude_code", append: system },
      // A project's settings can name commands to run, so they count only where its owner says so.
      settingSources: settings.claudeSettings ?? ["user"],
      verbatimPrompts: true,
      includePartialMessages: true,
      env: {
        ...context.env,
        ...this.options.env,
        ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl.replace(/\/v1\/?$/, "") }),
        ...(key && { ANTHROPIC_API_KEY: key }),
        ...(maxTokens && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens) }),
      },
      hooks: { PreToolUse: [{ hooks: [this.#beforeTool(fence)] }], PostToolBatch: [{ hooks: [this.#afterTools] }] },
    };
  }

  #needs({ env }: SpawnOptions, { attachments }: Turn<Session>): ProgramNeeds {
    const place = { ...placeOf(this.context), env };
    return withCommonNeeds(claudeNeeds(place), {
      cwd: place.cwd,
      folder: attachments,
      servers: this.options.mcpServers,
    });
  }

  #beforeTool(fence: Fence): HookCallback {
    return async (call) => {
      if (call.hook_event_name !== "PreToolUse") return {};
      let reason = refusalOf(call.tool_name, call.tool_input, fence);
      if (call.tool_name === "AskUserQuestion") {
        this.#questions.push(...(call.tool_input as { questions: Question[] }).questions);
        reason = "The question has been passed on. The user's answer comes as the next message.";
      }
      if (reason === undefined) return {};
      return {
        hookSpecificOutput: {
          hookEventName: "PreToolUse",
          permissionDecision: "deny",
          permissionDecisionReason: reason,
        },
      };
    };
  }

  /** Between two requests is where a conversation can stop and lose nothing. */
  readonly #afterTools: HookCallback = async () => {
    this.#stoppedAtBudget = isOverBudget(this.context);
    return this.#stoppedAtBudget || this.#questions.length > 0 ? { continue: false, stopReason: "Paused." } : {};
  };

  #reportCost({ total_cost_usd: total, modelUsage }: SDKResultMessage, before: number): number {
    // For a model that it has no price for, the SDK's figure is a guess.
    if (total === 0 || Object.values(modelUsage).some(({ costBasis }) => costBasis === "unknown")) return total;
    this.context.reportSpending({ usd: total >= before ? total - before : total });
    return total;
  }
}
