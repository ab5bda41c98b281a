import { existsSync } from "node:fs";
import { join } from "node:path";
import { MODELS } from "../pricing/models.js";
import { addressesIn, anyExists, inFolder, merged, settingsIn, textOrNothing, valueAt } from "./own-settings.js";
import type { Place } from "./place.js";
import type { Preset, Reader } from "./preset.js";

/** Tools that no step can list, and that would act without asking. */
const UNLISTED = ["apps", "browser_use", "computer_use", "goals", "image_generation", "multi_agent", "view_image"];
/** Codex takes its address only from its settings, and a sandbox names its relay only in the environment. */
const WITH_RELAY = 'CODEX_CONFIG="${CODEX_CONFIG%%@RELAY@*}$OPENAI_BASE_URL${CODEX_CONFIG#*@RELAY@}" exec "$@"';

export const codex: Preset = {
  name: "codex",
  title: "Codex",
  package: "@agentclientprotocol/codex-acp",
  command: ["codex-acp"],
  signIn: 'Sign in with "codex-acp cli login", or set OPENAI_API_KEY.',
  maySignIn: (place) => hasOwnSignIn(place) || keyVariable(place) !== undefined,
  settingsFiles: [".codex/"],
  instructions: ["AGENTS.md"],
  models: MODELS.openai,
  files: "needs-folders",
  // Its only way to read is its shell.
  borrows: () => ["Read", "Grep", "Glob", "AskUserQuestion"],
  caveats: ({ cwd }, tools) => [
    ...(existsSync(join(cwd, ".codex", "config.toml"))
      ? ["Codex loads the project's .codex/config.toml, and starts the MCP servers that it names."]
      : []),
    ...(tools.includes("Bash")
      ? ["With Bash, Codex does not ask before an edit, so one that crosses the fence fails the step after it is made."]
      : []),
  ],
  serverTool: ({ _meta, rawInput }) =>
    valueAt(_meta, "is_mcp_tool_call")
      ? `mcp__${valueAt(rawInput, "server")}__${valueAt(rawInput, "tool")}`
      : undefined,

  async launch(wishes) {
    const { env, tools, model, sandboxed } = wishes;
    const folder = folderOf(wishes);
    const own = textOrNothing(join(folder, "config.toml"));
    const shell = tools.includes("Bash");
    // Its sign-in method `api-key` would store the key, and use the stored one from then on.
    const key = hasOwnSignIn(wishes) ? undefined : keyVariable(wishes);
    const configured = /^\s*openai_base_url\s*=\s*["']([^"']+)/m.exec(own)?.[1];
    const address = configured ?? (env.OPENAI_BASE_URL || "https://api.openai.com/v1");
    const provider = { name: "OpenAI", base_url: sandboxed ? "@RELAY@" : address, env_key: key };
    const config = {
      model,
      agents: { enabled: false },
      // It would otherwise begin without the tools of an MCP server that is slow to start.
      mcp_optional_startup_grace_ms: 30_000,
      web_search: tools.includes("WebSearch") || tools.includes("WebFetch") ? undefined : "disabled",
      features: {
        // It would otherwise never give up on a server that is down.
        unbounded_connection_retries: false,
        shell_tool: shell,
        ...Object.fromEntries(UNLISTED.map((feature) => [feature, false])),
      },
      ...(key && { model_provider: "catalyst", model_providers: { catalyst: provider } }),
    };
    // Only in `read-only` does it ask before an edit, but then its shell cannot write either.
    const mode = !shell ? "read-only" : sandboxed ? "agent-full-access" : "workspace-write";
    return {
      mode,
      env: {
        CODEX_CONFIG: JSON.stringify(merged(await settingsIn(env.CODEX_CONFIG), config)),
        INITIAL_AGENT_MODE: mode,
        NO_BROWSER: "1",
        ...(key && { MODEL_PROVIDER: "catalyst" }),
      },
      wrapper: sandboxed && key ? ["sh", "-c", WITH_RELAY, "sh"] : undefined,
      needs: {
        network: key ? [] : ["chatgpt.com", "auth.openai.com", "api.openai.com", ...addressesIn(own)],
        keys: key ? [{ variable: key, address, addressVariable: "OPENAI_BASE_URL" }] : [],
        env: [
          "CODEX_HOME",
          "CODEX_PATH",
          ...Array.from(own.matchAll(/^\s*env_key\s*=\s*"(\w+)"/gm), ([, name = ""]) => name),
        ],
        read: inFolder(folder, ["config.toml", ".env", "AGENTS.md", "rules", "skills"]),
        write: inFolder(folder, ["sessions/", "auth.json"]),
      },
    };
  },

  reader(): Reader {
    let replied = false;
    return (_method, { update }) => {
      if (valueAt(update, "_meta", "codex", "threadStatus", "type") === "systemError") return { failed: true };
      const kind = valueAt(update, "sessionUpdate");
      replied ||= kind === "tool_call" || kind === "agent_message_chunk";
      // It reports its last request as the context in use, and repeats that when it resumes or hears of its limits.
      if (kind !== "usage_update" || !replied) return undefined;
      replied = false;
      return { used: Number(valueAt(update, "used")) };
    };
  },
};

function folderOf({ env, home }: Place): string {
  return env.CODEX_HOME || join(home, ".codex");
}

function keyVariable({ env }: Place): string | undefined {
  return ["CODEX_API_KEY", "OPENAI_API_KEY"].find((name) => env[name]);
}

/** A stored sign-in, or settings that say where one comes from. */
function hasOwnSignIn(place: Place): boolean {
  const { MODEL_PROVIDER, DEFAULT_AUTH_REQUEST, CODEX_CONFIG = "" } = place.env;
  const own = textOrNothing(join(folderOf(place), "config.toml"));
  return (
    anyExists(folderOf(place), ["auth.json"]) ||
    /^\s*(model_provider\s*=\s*["'](?!openai["'])|cli_auth_credentials_store\s*=\s*["'](keyring|auto))/m.test(own) ||
    Boolean(MODEL_PROVIDER || DEFAULT_AUTH_REQUEST || CODEX_CONFIG.includes('"model_provider"'))
  );
}
