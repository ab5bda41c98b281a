import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { apiAddress } from "./address.js";
import type { GitHubContext } from "./context.js";
import { errorOf } from "./errors.js";
import { findToken } from "./token.js";

const Kit = Octokit.plugin(paginateRest, retry, throttling);
type Fields = Record<string, unknown>;

/** A step with a longer `timeout` gets that. */
const REQUEST_TIMEOUT = 60_000;
const LONGEST_TIMER = 2 ** 31 - 1;
/** A rate limit of up to this many seconds is slept through. A longer one pauses the run. */
const LONGEST_SLEEP = 60;
const UNPACED = { key: () => ({ schedule: async (): Promise<void> => {} }) };

/** GitHub's API. Paths start at its address. Reads are retried; a write never is, since it may have taken place. */
export class Client {
  private constructor(
    private readonly kit: InstanceType<typeof Kit>,
    private readonly address: string,
  ) {}

  /** `remote` is the address of the repository that the requests are about, where that is known. */
  static async connect(context: GitHubContext, remote?: string): Promise<Client> {
    const address = await apiAddress(context, remote);
    const api = new URL(address);
    const onLimit = (seconds: number, _request: unknown, _kit: unknown, retries: number): boolean => {
      const sleeps = seconds <= LONGEST_SLEEP && retries < 3;
      if (sleeps) context.logger.warning(`Waiting ${seconds} s for GitHub's rate limit.`);
      return sleeps;
    };
    // GitHub's own service wants a pause between writes. A server that you run has no such limit by default.
    const pacing = /\.(github|ghe)\.com$/.test(api.hostname) ? {} : { write: UNPACED, notifications: UNPACED };
    const timeout = Math.min(Math.ceil(Math.max(REQUEST_TIMEOUT, context.timeout ?? 0)), LONGEST_TIMER);
    const kit = new Kit({
      auth: await findToken(context, api),
      baseUrl: address,
      userAgent: "catalyst",
      request: {
        fetch: (url: string, init: RequestInit) => {
          // The next page's address comes from a reply, and the token goes with it.
          if (new URL(url).origin !== api.origin) throw new Error(`${url} is not at ${api.origin}`);
          return (context.fetch ?? fetch)(url, {
            ...init,
            signal: AbortSignal.any([context.signal, AbortSignal.timeout(timeout)]),
          });
        },
      },
      retry: { retries: 2, doNotRetry: Array.from({ length: 100 }, (_, at) => 400 + at) },
      throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit, ...(pacing as object) },
    });
    return new Client(kit, address);
  }

  async get<T>(path: string, query: Fields = {}): Promise<T> {
    return (await this.send<T>("GET", withQuery(path, query))).body;
  }

  async write<T>(method: string, path: string, body?: unknown): Promise<T> {
    return (await this.send<T>(method, path, body)).body;
  }

  async send<T>(method: string, path: string, body?: unknown): Promise<{ status: number; body: T }> {
    const writes = method !== "GET";
    try {
      // As `data`, so that a field named `url` or `headers` is not taken for an option.
      const options = { method, url: this.#url(path), data: body, request: writes ? { retries: 0 } : {} };
      const { status, data } = await this.kit.request(options);
      return { status, body: data };
    } catch (error) {
      throw errorOf(error, `${method} ${path}`, { writes });
    }
  }

  /** Every page, or as many as it takes to find `limit` items that `keep` accepts. */
  async list<T>(
    path: string,
    query: Fields = {},
    { limit = Infinity, keep = (_item: T): boolean => true } = {},
  ): Promise<T[]> {
    const items: T[] = [];
    try {
      const url = this.#url(withQuery(path, { per_page: 100, ...query }));
      for await (const { data } of this.kit.paginate.iterator<T>({ method: "GET", url })) {
        if (!Array.isArray(data)) return [data];
        items.push(...data.filter(keep));
        if (items.length >= limit) break;
      }
    } catch (error) {
      throw errorOf(error, `GET ${path}`, { writes: false });
    }
    return items.slice(0, limit);
  }

  async graphql<T>(query: string, variables: Fields): Promise<T> {
    const writes = /\bmutation\b/.test(query);
    const url = this.address.replace(/(\/api)\/v3$|$/, "$1/graphql");
    try {
      const response = await this.kit.request({
        method: "POST",
        url,
        data: { query, variables },
        request: writes ? { retries: 0 } : {},
      });
      const { data, errors } = response.data as { data: T; errors?: { message: string }[] };
      if (errors?.length) throw { message: errors.map(({ message }) => message).join(" "), errors, response };
      return data;
    } catch (error) {
      throw errorOf(error, "a GraphQL request", { writes });
    }
  }

  /** Octokit would read `{name}` and `:name` as parameters. */
  #url(path: string): string {
    return this.address + path.replace(/[{}:]/g, encodeURIComponent);
  }
}

export function withQuery(path: string, query: Fields): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  if (given.length === 0) return path;
  const text = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return `${path}${path.includes("?") ? "&" : "?"}${text}`;
}
