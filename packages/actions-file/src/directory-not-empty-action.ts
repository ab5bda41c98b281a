import { readdir } from "node:fs/promises";
import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target } from "./target.js";

export interface DirectoryNotEmptyConfig {
  /** Folder to look in, relative to the working directory. */
  path: string;
}

/** Tells whether a folder exists and holds anything. */
export class DirectoryNotEmptyAction implements PlaybookAction<DirectoryNotEmptyConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;
  static readonly readOnly = true;

  async execute({ path }: DirectoryNotEmptyConfig, context: ActionContext): Promise<PlaybookActionResult<boolean>> {
    const target = new Target(path, context);
    const stats = await target.stats();
    const names = stats?.isDirectory() ? await target.attempt("list", () => readdir(target.absolute)) : undefined;
    if (names?.length) return { value: true };
    const reason = !stats ? "does not exist" : names ? "is empty" : "is not a folder";
    return { value: false, message: `${target.shown} ${reason}.` };
  }
}
