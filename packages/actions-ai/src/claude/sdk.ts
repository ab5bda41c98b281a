import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ConfigProblem, Machine } from "@catalyst/definition";
import { throwFirst } from "../conversation/errors.js";
import { settingsOf } from "../settings.js";

export type Sdk = typeof import("@anthropic-ai/claude-agent-sdk");

const PACKAGE = "@anthropic-ai/claude-agent-sdk";
const CREDENTIAL =
  /^(ANTHROPIC_(API_KEY|AUTH_TOKEN|PROFILE|IDENTITY_\w+)|CLAUDE_CODE_(OAUTH_\w+|API_KEY_\w+|USE_\w+))$/;

export const SIGN_IN = 'Sign in with "npx @anthropic-ai/claude-code auth login", or set ANTHROPIC_API_KEY.';

export function claudeProblems(machine: Machine): ConfigProblem[] {
  const problems: ConfigProblem[] = [];
  const code = "MissingDependency";
  if (!findSdk(machine.root)) {
    const guidance = `Run "npm install --save-dev ${PACKAGE}" in the project.`;
    problems.push({ code, message: "The Claude Agent SDK is not installed.", guidance });
  }
  if (!mayBeSignedIn(machine))
    problems.push({ code, message: "There is no Claude sign-in or API key.", guidance: SIGN_IN });
  return problems;
}

export async function loadSdk(machine: Machine): Promise<Sdk> {
  throwFirst(claudeProblems(machine));
  return import(pathToFileURL(findSdk(machine.root) as string).href);
}

/** The project's own copy comes first. */
function findSdk(root: string): string | undefined {
  for (const from of [join(root, "package.json"), import.meta.url]) {
    try {
      return createRequire(from).resolve(PACKAGE);
    } catch {}
  }
  return undefined;
}

/** Only looks whether a place for credentials exists. Reading them is the SDK's business. */
function mayBeSignedIn(machine: Machine): boolean {
  const { env } = machine;
  const { providers, claudeSettings = [] } = settingsOf(machine);
  const named = providers?.claude?.apiKeyEnv;
  if (Object.entries(env).some(([name, value]) => value && (CREDENTIAL.test(name) || name === named))) return true;
  const home = env.HOME ?? homedir();
  const folder = env.CLAUDE_CONFIG_DIR ?? join(home, ".claude");
  const places = [
    ...[".credentials.json", "settings.json"].map((file) => join(folder, file)),
    join(env.CLAUDE_CONFIG_DIR ?? home, ".claude.json"),
    join(home, ".config", "anthropic"),
    "/etc/claude-code",
  ];
  return claudeSettings.some((source) => source !== "user") || places.some((place) => existsSync(place));
}
