import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target } from "./target.js";

export interface FileNotEmptyConfig {
  /** File to look at, relative to the working directory. */
  path: string;
}

/** Tells whether a file exists and holds at least one byte. */
export class FileNotEmptyAction implements PlaybookAction<FileNotEmptyConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;

  async execute({ path }: FileNotEmptyConfig, context: ActionContext): Promise<PlaybookActionResult<boolean>> {
    const target = new Target(path, context);
    const stats = await target.stats();
    if (stats?.isFile() && stats.size > 0) return { value: true };
    const reason = !stats ? "does not exist" : stats.isFile() ? "is empty" : "is not a file";
    return { value: false, message: `${target.shown} ${reason}.` };
  }
}
