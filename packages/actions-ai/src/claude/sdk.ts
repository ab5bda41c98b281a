import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ConfigProblem, Machine } from "@catalyst/definition";
import { throwFirst } from "../conversation/errors.js";
import { hasClaudeSignIn, SIGN_IN } from "../presets/claude-home.js";
import { textOrNothing } from "../presets/own-settings.js";
import { placeOf } from "../presets/place.js";
import { settingsOf } from "../settings.js";

export type Sdk = typeof import("@anthropic-ai/claude-agent-sdk");

const PACKAGE = "@anthropic-ai/claude-agent-sdk";
/** Before this, the SDK ignores `verbatimPrompts`, and would take `@path` and `/command` in a value as orders. */
const OLDEST = "0.3.248";

export function claudeProblems(machine: Machine): ConfigProblem[] {
  const problems: ConfigProblem[] = [];
  const code = "MissingDependency";
  const sdk = findSdk(machine.root);
  const [, version = OLDEST] =
    /"version":\s*"([\d.]+)/.exec(sdk ? textOrNothing(join(dirname(sdk), "package.json")) : "") ?? [];
  if (!sdk) {
    const guidance = `Run "npm install --save-dev ${PACKAGE}" in the project.`;
    problems.push({ code, message: "The Claude Agent SDK is not installed.", guidance });
  } else if (version.localeCompare(OLDEST, "en", { numeric: true }) < 0) {
    const message = `The Claude Agent SDK ${version} is too old to keep "@path" and "/command" in a value as text.`;
    problems.push({ code, message, guidance: `Run "npm install --save-dev ${PACKAGE}@latest" in the project.` });
  }
  if (!mayBeSignedIn(machine))
    problems.push({ code, message: "There is no Claude sign-in or API key.", guidance: SIGN_IN });
  return problems;
}

export async function loadSdk(machine: Machine): Promise<Sdk> {
  throwFirst(claudeProblems(machine));
  return import(pathToFileURL(findSdk(machine.root) as string).href);
}

export function projectHasSdk(root: string): boolean {
  return resolveSdk(join(root, "package.json")) !== undefined;
}

/** The project's own copy comes first. */
function findSdk(root: string): string | undefined {
  return resolveSdk(join(root, "package.json")) ?? resolveSdk(import.meta.url);
}

function resolveSdk(from: string): string | undefined {
  try {
    return createRequire(from).resolve(PACKAGE);
  } catch {
    return undefined;
  }
}

function mayBeSignedIn(machine: Machine): boolean {
  const { providers, claudeSettings = [] } = settingsOf(machine);
  const named = providers?.claude?.apiKeyEnv;
  if (named && machine.env[named]) return true;
  return claudeSettings.some((source) => source !== "user") || hasClaudeSignIn(placeOf(machine));
}
