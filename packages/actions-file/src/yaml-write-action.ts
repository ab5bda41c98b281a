import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target, type Written } from "./target.js";
import { stringifyYaml } from "./yaml.js";

export interface YamlWriteConfig {
  /** File to write, relative to the working directory. Its folders are made. */
  path: string;
  /** The data. */
  value: unknown;
}

/** Writes data as a whole YAML file, or leaves the file as it was. Comments in an earlier file are not kept. */
export class YamlWriteAction implements PlaybookAction<YamlWriteConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly idempotent = true;
  static readonly yields = true;

  readonly takesBigIntegers = true;

  async execute(
    { path, value = null }: YamlWriteConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<Written>> {
    return { value: await new Target(path, context).write(Buffer.from(await stringifyYaml(value))) };
  }
}
