import type { SDKMessage } from "@anthropic-ai/claude-agent-sdk";
import { claudeNeeds, hasClaudeSignIn, SIGN_IN } from "./claude-home.js";
import { readRules } from "./claude-rules.js";
import { StreamedTokens, totalTokens } from "./claude-tokens.js";
import { valueAt } from "./own-settings.js";
import type { Preset, Reader } from "./preset.js";

export const claude: Preset = {
  name: "claude",
  title: "Claude Code",
  package: "@agentclientprotocol/claude-agent-acp",
  command: ["claude-agent-acp"],
  signIn: SIGN_IN,
  maySignIn: hasClaudeSignIn,
  settingsFiles: [
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".claude/hooks/",
    ".claude.json",
    ".mcp.json",
  ],
  models: { small: "haiku", large: "opus" },
  borrows: () => [],
  reportsCost: true,
  cancelsLate: true,
  serverTool: ({ _meta }) => /^mcp__.*/.exec(String(valueAt(_meta, "claudeCode", "toolName")))?.[0],

  launch(wishes) {
    const { tools, model, isolated, sandboxed, denied } = wishes;
    const own = tools.filter((tool) => tool !== "Other" && !tool.startsWith("mcp__"));
    const options = {
      tools: tools.includes("Other") && !isolated ? undefined : own,
      settings: {
        // An `ask` rule wins over whatever the user's settings allow.
        permissions: { ask: own.filter((tool) => tool !== "AskUserQuestion"), deny: readRules(denied) },
        ...(sandboxed && { sandbox: { enabled: false } }),
      },
      ...(isolated && { settingSources: ["user"], strictMcpConfig: true }),
      verbatimPrompts: true,
      promptSuggestions: false,
    };
    const emitRawSDKMessages = [
      { type: "stream_event" },
      { type: "result" },
      { type: "rate_limit_event" },
      { type: "system", subtype: "api_retry" },
    ];
    return {
      mode: "default",
      env: model ? { ANTHROPIC_MODEL: model } : {},
      meta: { claudeCode: { options, emitRawSDKMessages } },
      needs: claudeNeeds(wishes),
    };
  },

  reader(): Reader {
    const tokens = new StreamedTokens();
    return (method, params) => {
      if (method !== "_claude/sdkMessage") return undefined;
      const message = params.message as SDKMessage;
      if (message.type === "stream_event") return { used: tokens.count(message.event), model: tokens.model };
      if (message.type === "result") {
        const counts = Object.values(message.modelUsage).flatMap((one) => [
          one.inputTokens,
          one.outputTokens,
          one.cacheReadInputTokens,
          one.cacheCreationInputTokens,
        ]);
        const all = counts.reduce((sum, count) => sum + count, 0);
        return { covered: { all, earlier: all - totalTokens(message.usage) } };
      }
      if (message.type === "rate_limit_event") {
        const { status, resetsAt } = message.rate_limit_info;
        return status === "rejected" && resetsAt ? { limitEnds: resetsAt * 1000 } : undefined;
      }
      // The first retry may renew a sign-in.
      const refused = message.type === "system" && message.subtype === "api_retry" && message.error_status === 401;
      return refused && message.attempt > 1 ? { hopeless: { status: 401, detail: message.error } } : undefined;
    };
  },
};
