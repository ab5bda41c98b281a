import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { Client, withQuery } from "./client.js";
import { locate } from "./repository.js";
import { type InRepository, NEEDS_TOKEN, waitOutLimit } from "./step.js";

export interface GithubApiConfig extends InRepository {
  /** Such as `/repos/{owner}/{repo}/releases`, or `/graphql`. `{owner}` and `{repo}` are the repository's. */
  path: string;
  /** @default "GET" */
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Parameters for the URL. */
  query?: Record<string, string | number | boolean>;
  /** Sent as JSON. For `/graphql` it is `{query, variables}`. */
  body?: Record<string, unknown> | unknown[];
  /** Reads every page of a list. */
  paginate?: boolean;
}

/** Calls any part of GitHub's API. Its value is `{status, body}`. */
export class GithubApiAction implements PlaybookAction<GithubApiConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "url" } as const;
  static readonly dependencies = NEEDS_TOKEN;

  readonly takesBigIntegers = true;

  async execute(
    config: GithubApiConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<{ status: number; body: unknown }>> {
    const { path, remote } = await resolvePath(config, context);
    return call(await Client.connect(context, remote), path, config).then((value) => ({ value }), waitOutLimit);
  }

  async recover(config: GithubApiConfig): Promise<undefined> {
    const { path, method = "GET", body } = config;
    const repeatable = /^\/?graphql$/.test(path) ? !/\bmutation\b/.test(stringifyJson(body)) : method === "GET";
    if (!repeatable) throw new Error("GitHub keeps no record of a request");
  }
}

async function call(api: Client, path: string, config: GithubApiConfig): Promise<{ status: number; body: unknown }> {
  const { method = "GET", query = {}, body, paginate } = config;
  if (path === "/graphql") {
    const { query: text = "", variables = {} } = (body ?? {}) as {
      query?: string;
      variables?: Record<string, unknown>;
    };
    return { status: 200, body: await api.graphql(text, variables) };
  }
  if (paginate && method === "GET") return { status: 200, body: await api.list(path, query) };
  const reply = await api.send(method, withQuery(path, query), body);
  return {
    status: reply.status,
    body: reply.body instanceof ArrayBuffer ? Buffer.from(reply.body).toString("base64") : reply.body || null,
  };
}

async function resolvePath(
  { path, repository }: GithubApiConfig,
  context: ActionContext,
): Promise<{ path: string; remote?: string }> {
  if (/^([a-z]+:)?\/\//i.test(path))
    throw new CatalystError(
      `"${path}" is a URL, not a path.`,
      "GitHubInvalidAddress",
      "Give the part after GITHUB_API_URL.",
    );
  const isAboutRepository = /\{(owner|repo)\}/.test(path) || repository?.includes(":");
  const found = isAboutRepository ? await locate(context, repository) : undefined;
  const [owner = "", repo = ""] = found?.name.split("/") ?? [];
  const filled = path.replace(/^\/?/, "/").replaceAll("{owner}", owner).replaceAll("{repo}", repo);
  return { path: filled, remote: found?.remote };
}
