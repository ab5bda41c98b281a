import { CatalystError } from "@catalyst/definition";
import type { GitHubContext } from "./context.js";

export async function findToken({ env, spawn, secrets }: GitHubContext, api: URL): Promise<string> {
  let token = env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim();
  if (!token) {
    // Asked by host, so that github.com's token is never sent anywhere else.
    const args = ["auth", "token", "--hostname", api.host.replace(/^api\./, "")];
    const asked = await spawn("gh", args, { quiet: true, timeout: 30_000, cwd: "/" }).catch(() => undefined);
    token = asked?.exitCode === 0 && typeof asked.stdout === "string" ? asked.stdout.trim() : undefined;
  }
  if (!token)
    throw new CatalystError(
      "There is no GitHub token.",
      "GitHubAuthenticationFailed",
      'Set GITHUB_TOKEN, or run "gh auth login".',
    );
  secrets.add(token);
  return token;
}
