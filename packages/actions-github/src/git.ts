import { isCatalystError } from "@catalyst/definition";
import type { GitHubContext } from "./context.js";

/** What git prints in the step's working directory, or undefined. */
export async function gitOutput({ spawn }: GitHubContext, ...args: string[]): Promise<string | undefined> {
  const result = await spawn("git", args, { quiet: true, env: { GIT_DIR: undefined } }).catch((error: unknown) => {
    if (isCatalystError(error) && error.code === "ProgramNotFound") return undefined;
    throw error;
  });
  return result?.exitCode === 0 && typeof result.stdout === "string" ? result.stdout.trim() || undefined : undefined;
}
