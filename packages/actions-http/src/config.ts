import type { Duration } from "@catalyst/definition";

export interface HttpConfig {
  /** An http or https address. */
  url: string;
  /** The request's headers. */
  headers?: Record<string, string | number | boolean>;
  /**
   * How long each attempt may take, its reply's body included. With 0 there is no limit.
   * @default "30s"
   */
  timeout?: Duration;
  /**
   * How many more times to try after a network error, a 429 or a 5xx. By default 3, but 0 for POST and PATCH.
   * @minimum 0
   * @asType integer
   */
  retries?: number;
  /** File that gets the body of a 2xx reply, whole or not at all. Its folders are made. */
  saveTo?: string;
}

export interface HttpFile {
  /** Relative to the working directory. */
  path: string;
  /** The name that the server is told. By default the file's own. */
  name?: string;
  /** Its content type. By default a guess from its name. */
  type?: string;
}

export interface HttpBodyConfig extends HttpConfig {
  /** Text is sent as it is. Other data is sent as JSON, or as a form if the content type says so. */
  body?: unknown;
  /** File whose bytes are the whole body. */
  bodyFile?: string;
  /** Files for a multipart form, by field: a path, `{path, name, type}`, or a list of those. */
  files?: Record<string, string | HttpFile | (string | HttpFile)[]>;
  /** Replaces the Content-Type header. */
  contentType?: string;
}
