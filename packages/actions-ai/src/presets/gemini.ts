import { join } from "node:path";
import { MODELS } from "../pricing/models.js";
import { anyExists, inFolder, namesFor, textOrNothing, valueAt } from "./own-settings.js";
import type { Place } from "./place.js";
import type { Preset } from "./preset.js";

const TOOLS = {
  Read: ["read_file"],
  Write: ["write_file"],
  Edit: ["replace"],
  Grep: ["grep_search"],
  Glob: ["glob", "list_directory"],
  Bash: ["run_shell_command"],
  WebFetch: ["web_fetch"],
  WebSearch: ["google_web_search"],
};
const KEYS = ["GEMINI_API_KEY", "GOOGLE_API_KEY"];
const CLOUD = ["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_GCA"];

export const gemini: Preset = {
  name: "gemini",
  title: "Gemini CLI",
  package: "@google/gemini-cli",
  command: ["gemini", "--acp"],
  signIn: 'Start "gemini" and sign in, or set GEMINI_API_KEY.',
  maySignIn: (place) =>
    [...KEYS, ...CLOUD].some((name) => place.env[name]) ||
    anyExists(folderOf(place), ["oauth_creds.json", "google_accounts.json", ".env"]) ||
    /selected(Auth)?Type/.test(textOrNothing(join(folderOf(place), "settings.json"))) ||
    anyExists(place.home, [".env"]) ||
    anyExists(place.cwd, [".env"]),
  settingsFiles: ["settings.json", ".env", "agents/", "extensions/", "hooks/", "policies/"].map(
    (name) => `.gemini/${name}`,
  ),
  readsDotEnv: true,
  models: MODELS.gemini,
  lacks: ["effort", "system"],
  borrows: (place) => (hasProjectSettings(place) ? [] : ["Grep", "AskUserQuestion"]),
  caveats: (place) =>
    hasProjectSettings(place)
      ? [
          "To keep the hooks in .gemini/ from running, Gemini CLI is told not to trust this folder. It then gets no MCP servers, cannot ask questions, and its searches cover the workflow's own files.",
        ]
      : [],
  unpriced: true,
  files: "missing-is-empty",
  serverTool({ _meta }) {
    const tool = valueAt(_meta, "gemini-cli", "mcp");
    return tool ? `mcp__${valueAt(tool, "server_name")}__${valueAt(tool, "tool_name")}` : undefined;
  },

  launch(wishes) {
    const { env, tools, servers, model, isolated, sandboxed, folder } = wishes;
    const home = folderOf(wishes);
    const listed = namesFor(tools, TOOLS);
    const policy = [
      rule({ toolName: "*", decision: tools.includes("Other") && !isolated ? "ask_user" : "deny", priority: 900 }),
      ...listed.map((toolName) => rule({ toolName, decision: "ask_user", priority: 950 })),
      rule({ toolName: "mcp_*", decision: "ask_user", priority: 950 }),
    ];
    const address = env.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com";
    return {
      mode: "default",
      args: [
        "--admin-policy",
        join(folder, "policy.toml"),
        "--include-directories",
        folder,
        ...(isolated ? ["--allowed-mcp-server-names", servers.join(",") || "none"] : []),
        ...(model ? ["--model", model] : []),
      ],
      files: { "policy.toml": policy.join("\n") },
      env: {
        // It starts MCP servers only in a folder that it trusts, and then also loads that folder's settings.
        GEMINI_CLI_TRUST_WORKSPACE: !hasProjectSettings(wishes)
          ? "true"
          : isolated
            ? "false"
            : env.GEMINI_CLI_TRUST_WORKSPACE,
        GEMINI_CLI_NO_RELAUNCH: "true",
        ...(sandboxed && { GEMINI_SANDBOX: "false" }),
      },
      needs: {
        network: ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "generativelanguage.googleapis.com"],
        keys: KEYS.map((variable) => ({ variable, address, addressVariable: "GOOGLE_GEMINI_BASE_URL" })),
        env: ["GEMINI_CLI_HOME", "GEMINI_MODEL", ...CLOUD],
        read: inFolder(home, ["settings.json", "google_accounts.json", ".env", "GEMINI.md"]),
        write: inFolder(home, ["tmp/", "oauth_creds.json"]),
      },
    };
  },

  // It reports the request that it has just made as the context in use.
  reader:
    () =>
    (_method, { update }) => ({ used: Number(valueAt(update, "used") ?? 0) }),
};

function folderOf({ env, home }: Place): string {
  return join(env.GEMINI_CLI_HOME || home, ".gemini");
}

function hasProjectSettings({ cwd }: Place): boolean {
  return anyExists(join(cwd, ".gemini"), ["settings.json", ".env"]);
}

function rule(fields: Record<string, string | number>): string {
  return `[[rule]]\n${Object.entries(fields)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("")}`;
}
