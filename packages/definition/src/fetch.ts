export interface FetchOptions extends RequestInit {
  /** With false, no compression is asked for, and the reply's bytes come as they were sent. */
  decompress?: boolean;
}

/**
 * The standard `fetch`, with curl's ways: it goes through the proxies that the environment names, and has no time limit
 * but its signal. It keeps credentials from following a redirect to another origin, and rejects with
 * `HttpRedirectRefused` where a redirect would lose a POST's body.
 */
export type Fetch = (url: string | URL, options?: FetchOptions) => Promise<Response>;

export interface HostFetchOptions extends FetchOptions {
  /** The whole environment to read proxies from. By default the host's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Whether a header's value holds a secret. */
  holdsSecret?(text: string): boolean;
}
