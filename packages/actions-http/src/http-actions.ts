import type { ActionContext, ConfigProblem, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { checkConfig } from "./check.js";
import type { HttpBodyConfig, HttpConfig } from "./config.js";
import type { Reply } from "./reply.js";
import { buildRequest } from "./request.js";
import { sendWithRetries } from "./retry.js";

abstract class HttpAction<TConfig extends HttpConfig> implements PlaybookAction<TConfig> {
  static readonly primaryProperty = "url";
  static readonly properties = { url: "url", timeout: "duration", saveTo: "path" } as const;
  static readonly writesWith = "saveTo";

  static check(config: HttpBodyConfig): ConfigProblem[] {
    return checkConfig(config);
  }

  protected abstract readonly method: string;

  readonly takesBigIntegers = true;

  async execute(config: TConfig, context: ActionContext): Promise<PlaybookActionResult<Reply>> {
    // A POST or PATCH whose reply was lost may have done its work.
    const retries = config.retries ?? (this.method === "POST" || this.method === "PATCH" ? 0 : 3);
    return sendWithRetries(await buildRequest(this.method, config, context), retries, context);
  }
}

abstract class HttpBodyAction<TConfig extends HttpBodyConfig> extends HttpAction<TConfig> {
  static override readonly properties = {
    ...HttpAction.properties,
    bodyFile: "path",
    "files.*": "path",
    "files.*.path": "path",
  } as const;
}

export type HttpGetConfig = HttpConfig;
export type HttpPostConfig = HttpBodyConfig;
export type HttpPutConfig = HttpBodyConfig;
export type HttpPatchConfig = HttpBodyConfig;
export type HttpDeleteConfig = HttpBodyConfig;

/** Sends a GET request, and gives the reply's status, headers, body and bodyAsJson. */
export class HttpGetAction extends HttpAction<HttpGetConfig> {
  static readonly readOnly = true;
  protected readonly method = "GET";
}

/** Sends a POST request, and gives the reply's status, headers, body and bodyAsJson. */
export class HttpPostAction extends HttpBodyAction<HttpPostConfig> {
  protected readonly method = "POST";
}

/** Sends a PUT request, and gives the reply's status, headers, body and bodyAsJson. */
export class HttpPutAction extends HttpBodyAction<HttpPutConfig> {
  static readonly idempotent = true;
  protected readonly method = "PUT";
}

/** Sends a PATCH request, and gives the reply's status, headers, body and bodyAsJson. */
export class HttpPatchAction extends HttpBodyAction<HttpPatchConfig> {
  protected readonly method = "PATCH";
}

/** Sends a DELETE request, and gives the reply's status, headers, body and bodyAsJson. */
export class HttpDeleteAction extends HttpBodyAction<HttpDeleteConfig> {
  static readonly idempotent = true;
  protected readonly method = "DELETE";
}
