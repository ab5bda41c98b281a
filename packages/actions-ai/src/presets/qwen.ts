import { join } from "node:path";
import {
  addressesIn,
  anyExists,
  inFolder,
  merged,
  namesFor,
  settingsIn,
  textOrNothing,
  valueAt,
} from "./own-settings.js";
import type { Place } from "./place.js";
import type { Preset, Sign } from "./preset.js";

const TOOLS = {
  Read: ["read_file"],
  Write: ["write_file"],
  Edit: ["edit"],
  Grep: ["grep_search"],
  Glob: ["glob", "list_directory"],
  Bash: ["run_shell_command"],
  WebFetch: ["web_fetch"],
  WebSearch: ["web_search"],
  AskUserQuestion: ["ask_user_question"],
};
/** Tools that no step can list, and that would act without asking. */
const UNLISTED =
  "agent skill monitor notebook_edit enter_plan_mode exit_plan_mode enter_worktree exit_worktree cron_create loop_wakeup record_artifact zoom_image";
const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode/settings.json",
  win32: "C:\\ProgramData\\qwen-code\\settings.json",
};

export const qwen: Preset = {
  name: "qwen",
  title: "Qwen Code",
  package: "@qwen-code/qwen-code",
  command: ["qwen", "--acp"],
  signIn: 'Start "qwen" and use /auth, or set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.',
  maySignIn: (place) =>
    ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"].some((name) => place.env[name]) ||
    anyExists(folderOf(place), ["oauth_creds.json", ".env"]) ||
    /selected(Auth)?Type|modelProviders/.test(textOrNothing(join(folderOf(place), "settings.json"))) ||
    anyExists(place.home, [".env"]) ||
    anyExists(place.cwd, [".env", ".qwen"]),
  settingsFiles: ["settings.json", ".env", "agents/", "extensions/", "hooks/"].map((name) => `.qwen/${name}`),
  readsDotEnv: true,
  instructions: ["AGENTS.md"],
  borrows: () => ["Grep"],
  serverTool: ({ _meta }) => /^mcp__.*/.exec(String(valueAt(_meta, "toolName")))?.[0],

  async launch(wishes) {
    const { env, cwd, tools, servers, model, effort, system, isolated, sandboxed, folder } = wishes;
    const home = folderOf(wishes);
    const listed = namesFor(tools, TOOLS);
    const others = [...Object.values(TOOLS).flat(), ...UNLISTED.split(" ")].filter((tool) => !listed.includes(tool));
    const distrusts = isolated && anyExists(cwd, [".qwen/settings.json"]);
    const settings = {
      permissions: { ask: listed },
      tools: { disabled: others, ...(distrusts && { discoveryCommand: "" }) },
      model: { reasoningEffort: effort },
      ...(distrusts && { disableAllHooks: true }),
      // Each of these makes requests of its own after a turn.
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
      ui: { enableFollowupSuggestions: false },
    };
    // Ours take the place of an administrator's, so those are carried over.
    const systemFile =
      env.QWEN_CODE_SYSTEM_SETTINGS_PATH ?? SYSTEM_SETTINGS[process.platform] ?? "/etc/qwen-code/settings.json";
    const own = inFolder(home, ["settings.json", ".env"]).map(textOrNothing).join("\n");
    return {
      mode: "default",
      args: [
        ...(model ? [`--model=${model}`] : []),
        ...(system ? [`--append-system-prompt=${system}`] : []),
        ...(isolated ? [`--allowed-mcp-server-names=${servers.join(",") || "none"}`] : []),
      ],
      files: { "settings.json": JSON.stringify(merged(await settingsIn(textOrNothing(systemFile)), settings)) },
      env: {
        QWEN_CODE_SYSTEM_SETTINGS_PATH: join(folder, "settings.json"),
        // It would otherwise begin without the tools of an MCP server that is slow to start.
        QWEN_CODE_LEGACY_MCP_BLOCKING: "1",
        ...(sandboxed && { QWEN_SANDBOX: "false" }),
      },
      needs: {
        network: ["*.qwen.ai", ...addressesIn(own)],
        keys: [
          {
            variable: "OPENAI_API_KEY",
            address: env.OPENAI_BASE_URL || "https://api.openai.com/v1",
            addressVariable: "OPENAI_BASE_URL",
          },
        ],
        env: [
          "QWEN_HOME",
          "OPENAI_MODEL",
          "QWEN_MODEL",
          ...Array.from(own.matchAll(/"envKey"\s*:\s*"(\w+)"/g), ([, name = ""]) => name),
        ],
        read: inFolder(home, ["settings.json", ".env", "QWEN.md"]),
        write: inFolder(home, ["projects/", "oauth_creds.json"]),
      },
    };
  },

  reader:
    () =>
    (_method, { update, toolCall }): Sign | undefined => {
      const questions = valueAt(toolCall, "_meta", "qwenQuestions");
      if (Array.isArray(questions)) return { questions };
      const count = (name: string): number => Number(valueAt(update, "_meta", "usage", name) ?? 0);
      const used = { input: count("inputTokens"), output: count("outputTokens"), cached: count("cachedReadTokens") };
      return count("totalTokens") > 0 ? { used } : undefined;
    },
};

function folderOf({ env, home }: Place): string {
  return env.QWEN_HOME || join(home, ".qwen");
}
