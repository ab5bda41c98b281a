import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { addressesIn, inFolder, merged, namesFor, settingsIn, textOrNothing, valueAt } from "./own-settings.js";
import type { Preset, Sign } from "./preset.js";

const PERMISSIONS = {
  Read: ["read"],
  Write: ["edit"],
  Edit: ["edit"],
  Glob: ["glob", "list"],
  Bash: ["bash"],
  WebFetch: ["webfetch"],
  WebSearch: ["websearch"],
};
/** The providers whose keys a sandbox relays. Any other needs its host and variable in the step's `sandbox`. */
const PROVIDERS = [
  { id: "anthropic", variable: "ANTHROPIC_API_KEY", address: "https://api.anthropic.com/v1" },
  { id: "openai", variable: "OPENAI_API_KEY", address: "https://api.openai.com/v1" },
  {
    id: "google",
    variable: "GOOGLE_GENERATIVE_AI_API_KEY",
    address: "https://generativelanguage.googleapis.com/v1beta",
  },
  { id: "openrouter", variable: "OPENROUTER_API_KEY", address: "https://openrouter.ai/api/v1" },
];
const SIGN_IN_HOSTS = [
  "opencode.ai",
  "*.opencode.ai",
  "models.dev",
  "chatgpt.com",
  "auth.openai.com",
  "*.githubcopilot.com",
];

/** Over ACP it tells neither of each request's tokens nor that it is waiting to try again, so a plugin passes both on. */
const PLUGIN = `
const tell = (method, params) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", method, params }) + "\\n");
export const Catalyst = async () => ({
  async event({ event: { type, properties: { part, status } = {} } }) {
    if (type === "message.part.updated" && part.type === "step-finish") tell("_catalyst/request", part.tokens);
    if (type === "session.status" && status.type === "retry") tell("_catalyst/retry", status);
  },
});
`;
/** It would go on trying for ever. */
const MOST_RETRIES = 4;
const LONGEST_WAIT = 60_000;

export const opencode: Preset = {
  name: "opencode",
  title: "OpenCode",
  package: "opencode-ai",
  command: ["opencode", "acp"],
  signIn: 'Sign in with "opencode auth login", or set the key of a provider, such as ANTHROPIC_API_KEY.',
  // Some of its models need no sign-in.
  maySignIn: () => true,
  settingsFiles: ["opencode.json", "opencode.jsonc", ".opencode/"],
  borrows: () => ["Grep", "AskUserQuestion"],
  // Its own total for a turn is only that of the last request.
  miscountsTurns: true,
  reportsCost: true,
  // It writes a file itself even where it has asked us to.
  files: "itself",
  serverTool({ kind, title }, servers) {
    const server = kind === "other" ? servers.find((name) => title?.startsWith(`${name}_`)) : undefined;
    return server && `mcp__${server}__${title?.slice(server.length + 1)}`;
  },

  async launch({ env, home, tools, servers, model, system, isolated, sandboxed, folder }) {
    const own = (variable: string, ...standard: string[]): string =>
      join(env[variable] || join(home, ...standard), "opencode");
    const settings = own("XDG_CONFIG_HOME", ".config");
    const files = [...inFolder(settings, ["opencode.json", "opencode.jsonc"]), env.OPENCODE_CONFIG ?? ""];
    const texts = [...files.map(textOrNothing), env.OPENCODE_CONFIG_CONTENT ?? ""];
    const given = (await Promise.all(texts.map(settingsIn))).reduce(merged);
    const keys = PROVIDERS.filter(({ variable }) => sandboxed && env[variable]).map(({ id, variable, address }) => ({
      id,
      variable,
      address: String(valueAt(given, "provider", id, "options", "baseURL") ?? address),
      addressVariable: `CATALYST_${id.toUpperCase()}_URL`,
    }));
    const asked = [...namesFor(tools, PERMISSIONS), ...servers.map((name) => `${name.replace(/[^\w-]/g, "_")}_*`)];
    const permission = {
      "*": tools.includes("Other") && !isolated ? "ask" : "deny",
      ...Object.fromEntries(
        [...Object.values(PERMISSIONS).flat(), "grep", "task", "question"].map((name) => [name, "deny"]),
      ),
      ...Object.fromEntries(asked.map((name) => [name, "ask"])),
      // The tool's own question follows this one.
      external_directory: "allow",
    };
    const config = {
      model,
      instructions: system ? [join(folder, "system.md")] : undefined,
      // An agent's own permissions win over the general ones.
      agent: { catalyst: { mode: "primary", permission } },
      default_agent: "catalyst",
      provider: Object.fromEntries(
        keys.map(({ id, addressVariable }) => [id, { options: { baseURL: `{env:${addressVariable}}` } }]),
      ),
      // These run programs from the project after an edit.
      ...(!tools.includes("Bash") && { formatter: false, lsp: false }),
      plugin: [pathToFileURL(join(folder, "plugin.js")).href],
      snapshot: false,
    };
    return {
      mode: "catalyst",
      files: { "plugin.js": PLUGIN, "system.md": system ?? "" },
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(merged(await settingsIn(env.OPENCODE_CONFIG_CONTENT), config)),
        ...(isolated && { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }),
      },
      needs: {
        network: [...SIGN_IN_HOSTS, ...PROVIDERS.map(({ address }) => address), ...texts.flatMap(addressesIn)],
        keys: keys.map(({ id: _, ...key }) => key),
        env: Object.keys(env).filter((name) => /^(OPENCODE_(?!.*(KEY|TOKEN|PASSWORD))|XDG_\w+_HOME)/.test(name)),
        // It writes beside its settings as it starts, so it gets those and not their folder.
        read: [
          join(settings, "AGENTS.md"),
          ...files.filter(Boolean),
          ...inFolder(own("XDG_CACHE_HOME", ".cache"), ["bin", "packages", "models.json"]),
        ],
        write: [`${own("XDG_DATA_HOME", ".local", "share")}/`],
      },
    };
  },

  reader:
    () =>
    (method, params): Sign | undefined => {
      if (method === "_catalyst/request") {
        const kinds = [["input"], ["output"], ["reasoning"], ["cache", "read"], ["cache", "write"]];
        return { used: kinds.reduce((sum, path) => sum + Number(valueAt(params, ...path) ?? 0), 0) };
      }
      if (method !== "_catalyst/retry") return undefined;
      const { attempt, next, message } = params as { attempt: number; next: number; message: string };
      if (next - Date.now() > LONGEST_WAIT) return { hopeless: { detail: message }, limitEnds: next };
      return attempt > MOST_RETRIES || params.action ? { hopeless: { detail: message, unavailable: true } } : undefined;
    },
};
