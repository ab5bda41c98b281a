import { CatalystError } from "@catalyst/definition";
import type { GitHubContext } from "./context.js";
import { gitOutput } from "./git.js";

const PUBLIC_API = "https://api.github.com";
const PUBLIC_HOST = /^(?:(?:www|ssh)\.)?github\.com$/;

/**
 * Where the API is. A repository on another host than github.com is refused until GITHUB_API_URL names its API: the same
 * name on github.com is another repository, and a remote alone is no reason to send a host the token.
 */
export async function apiAddress(context: GitHubContext, remote: string | undefined): Promise<string> {
  const address = (context.env.GITHUB_API_URL?.trim() || PUBLIC_API).replace(/\/+$/, "");
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    const guidance = "Write it like https://github.example.com/api/v3.";
    throw new CatalystError("GITHUB_API_URL is not a URL.", "GitHubInvalidAddress", guidance);
  }
  const host = address === PUBLIC_API && remote !== undefined ? await otherHost(context, remote) : undefined;
  if (host === undefined) return address;
  const api = host.endsWith(".ghe.com") ? `https://api.${host}` : `https://${host}/api/v3`;
  throw new CatalystError(
    `The repository is on ${host}, and GitHub steps would address github.com.`,
    "GitHubHostMismatch",
    `For GitHub Enterprise, set GITHUB_API_URL=${api}. For a repository on github.com, add \`repository: owner/name\` to the step.`,
  );
}

/** The host that git would reach for `remote`, unless that is github.com or a folder. */
async function otherHost(context: GitHubContext, remote: string): Promise<string | undefined> {
  if (PUBLIC_HOST.test(hostIn(remote)?.name ?? "github.com")) return undefined;
  // Git's `insteadOf` and ssh's `Host` both give github.com other names. Neither command connects to anything.
  const host = hostIn((await gitOutput(context, "ls-remote", "--get-url", "--", remote)) ?? remote);
  const name = host?.overSsh && !PUBLIC_HOST.test(host.name) ? await sshHostName(context, host.name) : host?.name;
  return name === undefined || PUBLIC_HOST.test(name) ? undefined : name;
}

function hostIn(remote: string): { name: string; overSsh: boolean } | undefined {
  const url = remote.includes("://") && URL.canParse(remote) ? new URL(remote) : undefined;
  if (url?.protocol.startsWith("http")) return { name: url.host, overSsh: false };
  const name = url ? url.hostname : /^(?:[^/@]*@)?([^/:]{2,}):/.exec(remote)?.[1];
  return name ? { name: name.toLowerCase(), overSsh: true } : undefined;
}

async function sshHostName({ spawn }: GitHubContext, alias: string): Promise<string> {
  const asked = await spawn("ssh", ["-G", "--", alias], { quiet: true, timeout: 30_000 }).catch(() => undefined);
  return /^hostname (\S+)/m.exec(String(asked?.stdout))?.[1] ?? alias;
}
