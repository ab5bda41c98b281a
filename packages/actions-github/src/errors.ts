import { CatalystError, isCatalystError } from "@catalyst/definition";
import { isRecord, messageOf, stringifyJson } from "@catalyst/definition/kit";

/** What Octokit throws. */
interface Failure {
  status?: number;
  cause?: unknown;
  response?: { headers?: Record<string, string | undefined>; data?: unknown };
  errors?: { type?: string }[];
}

const BY_STATUS: Record<number, [code: string, guidance: string]> = {
  401: ["GitHubAuthenticationFailed", 'Set a valid GITHUB_TOKEN, or run "gh auth login".'],
  403: ["GitHubPermissionDenied", "Give the token that permission. In GitHub Actions, see the job's `permissions`."],
  404: ["GitHubNotFound", "Check the repository and the number. A private one is hidden from a token without access."],
  405: ["GitHubNotAllowed", "Put right what GitHub reports, then resume the run."],
  409: ["GitHubConflict", "It has changed since it was read. Look at it, then resume the run."],
  422: ["GitHubValidationFailed", "Correct the step, then resume the run."],
};
export const ALLOW_PULL_REQUESTS =
  'In the repository\'s Settings > Actions > General, tick "Allow GitHub Actions to create and approve pull requests". Or give the workflow a token of your own, as the secret CATALYST_TOKEN.';
const GRAPHQL_STATUS: Record<string, number> = { NOT_FOUND: 404, FORBIDDEN: 403, INSUFFICIENT_SCOPES: 403 };
/** GitHub asks for at least a minute where it names no time. */
const LEAST_PAUSE = 60_000;

export function errorOf(thrown: unknown, request: string, { writes }: { writes: boolean }): CatalystError {
  const { response, errors, status: given, cause } = thrown as Failure;
  if (isCatalystError(cause) && cause.code.startsWith("Http")) return cause;
  const { headers = {}, data } = response ?? {};
  const status = errors ? (GRAPHQL_STATUS[errors[0]?.type ?? ""] ?? 422) : given;
  const said = messageOf(thrown)
    .replace(/ - https:\S+$/, "")
    .slice(0, 1000);
  const made = (message: string, code: string, guidance: string, more: Record<string, unknown> = {}): CatalystError =>
    Object.assign(new CatalystError(message, code, guidance, thrown), {
      metadata: { status: response ? status : null, ...more },
    });

  if (!response) {
    return made(
      `GitHub did not answer ${request}: ${said}`,
      "GitHubNetworkError",
      "Check the network and GITHUB_API_URL, then resume the run.",
      { outcomeUnknown: writes },
    );
  }
  const spent = headers["x-ratelimit-remaining"] === "0";
  const limited = status === 429 || (status === 403 && (spent || headers["retry-after"] || /rate limit/i.test(said)));
  if (limited || (isRecord(data) && stringifyJson(data.errors ?? "").includes('"RATE_LIMITED"'))) {
    const reset = spent ? Number(headers["x-ratelimit-reset"]) * 1000 + 1000 : 0;
    const until =
      Date.now() + Number(headers["retry-after"]) * 1000 || (reset > Date.now() ? reset : Date.now() + LEAST_PAUSE);
    return made(
      `GitHub's rate limit holds until ${new Date(until).toISOString()}.`,
      "GitHubRateLimited",
      "Try again then.",
      { until },
    );
  }
  if (status === undefined || status >= 500) {
    return made(`GitHub failed at ${request} (${status}): ${said}`, "GitHubServerError", "Resume the run in a while.", {
      outcomeUnknown: writes,
    });
  }
  if (status === 403 && /Actions is not permitted to create/.test(said))
    return made(`GitHub refused ${request} (403): ${said}`, "GitHubPermissionDenied", ALLOW_PULL_REQUESTS);
  const [code, guidance] = BY_STATUS[status] ?? ["GitHubRequestFailed", "Check the step."];
  return made(`GitHub refused ${request} (${status}): ${said}`, code, guidance);
}
