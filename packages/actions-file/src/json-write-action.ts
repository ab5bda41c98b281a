import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { Target, type Written } from "./target.js";

export interface JsonWriteConfig {
  /** File to write, relative to the working directory. Its folders are made. */
  path: string;
  /** The data. */
  value: unknown;
  /**
   * Indents by two spaces, and ends the last line.
   * @default true
   */
  pretty?: boolean;
}

/** Writes data as a whole JSON file, or leaves the file as it was. */
export class JsonWriteAction implements PlaybookAction<JsonWriteConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly idempotent = true;

  readonly takesBigIntegers = true;

  async execute(
    { path, value = null, pretty = true }: JsonWriteConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Written>> {
    const text = pretty ? `${stringifyJson(value, null, 2)}\n` : stringifyJson(value);
    return { value: await new Target(path, context).write(Buffer.from(text)) };
  }
}
