import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target } from "./target.js";

export interface FileExistsConfig {
  /** File or folder to look for, relative to the working directory. */
  path: string;
}

/** Tells whether a file or a folder exists. */
export class FileExistsAction implements PlaybookAction<FileExistsConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;

  async execute({ path }: FileExistsConfig, context: ActionContext): Promise<PlaybookActionResult<boolean>> {
    const target = new Target(path, context);
    return (await target.stats()) ? { value: true } : { value: false, message: `${target.shown} does not exist.` };
  }
}
