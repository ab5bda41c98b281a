import type { Duration } from "@catalyst/definition";

export interface HttpConfig {
  /** An http or https address. */
  url: string;
  /** The request's headers. */
  headers?: Record<string, string | number | boolean>;
  /**
   * How long each attempt may take, its reply's body included.
   * @default "30s"
   */
  timeout?: Duration;
  /**
   * How many more times to try after a network error, a 429 or a 5xx. By default 3, but 0 for POST and PATCH.
   * @minimum 0
   * @asType integer
   */
  retries?: number;
}

export interface HttpBodyConfig extends HttpConfig {
  /** Text is sent as it is. Other data is sent as JSON, or as a form if the content type says so. */
  body?: unknown;
  /** Replaces the Content-Type header. */
  contentType?: string;
}
