// Where Claude Code keeps its sign-in, settings and conversations.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ProgramNeeds } from "@catalyst/definition";
import { addressesIn, inFolder, textOrNothing } from "./own-settings.js";
import type { Place } from "./place.js";

export const SIGN_IN = 'Sign in with "npx @anthropic-ai/claude-code auth login", or set ANTHROPIC_API_KEY.';

const CREDENTIAL =
  /^(ANTHROPIC_(API_KEY|AUTH_TOKEN|PROFILE|IDENTITY_\w+)|CLAUDE_CODE_(OAUTH_\w+|API_KEY_\w+|USE_\w+))$/;
const KEYS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];
const SETTING =
  /^(ANTHROPIC_\w*MODEL|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(EXECUTABLE|DISABLE_\w+|MAX_\w+|USE_\w+)|DISABLE_\w+)$/;
const SETTINGS = ["settings.json", "CLAUDE.md", "agents", "commands", "hooks", "plugins", "rules", "skills"];

/** Only looks whether a place for credentials exists. Reading them is Claude Code's business. */
export function hasClaudeSignIn(place: Place): boolean {
  const { env, home } = place;
  if (Object.entries(env).some(([name, value]) => value && CREDENTIAL.test(name))) return true;
  const places = [
    ...inFolder(folderOf(place), [".credentials.json", "settings.json"]),
    stateFileOf(place),
    join(home, ".config", "anthropic"),
    "/etc/claude-code",
  ];
  return places.some((path) => existsSync(path));
}

export function claudeNeeds(place: Place): ProgramNeeds {
  const { env } = place;
  const folder = folderOf(place);
  const address = env.ANTHROPIC_BASE_URL || "https://api.anthropic.com";
  return {
    network: [address, "platform.claude.com", ...addressesIn(textOrNothing(join(folder, "settings.json")))],
    keys: KEYS.map((variable) => ({ variable, address, addressVariable: "ANTHROPIC_BASE_URL" })),
    env: ["ANTHROPIC_BASE_URL", ...Object.keys(env).filter((name) => SETTING.test(name))],
    read: [stateFileOf(place), ...inFolder(folder, SETTINGS)],
    write: inFolder(folder, ["projects/", ".credentials.json"]),
  };
}

function folderOf({ env, home }: Place): string {
  return env.CLAUDE_CONFIG_DIR ?? join(home, ".claude");
}

function stateFileOf({ env, home }: Place): string {
  return join(env.CLAUDE_CONFIG_DIR ?? home, ".claude.json");
}
