import { unlink } from "node:fs/promises";
import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target } from "./target.js";

export interface FileDeleteConfig {
  /** File to delete, relative to the working directory. */
  path: string;
}

/** Deletes a file, or a link and not what it points at. */
export class FileDeleteAction implements PlaybookAction<FileDeleteConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path" } as const;

  async execute({ path }: FileDeleteConfig, context: ActionContext): Promise<PlaybookActionResult<boolean>> {
    const target = new Target(path, context);
    await target.refuseFolder("delete");
    // Lets a resumed run tell a file that this step deleted from one that was never there.
    if (await target.stats({ link: true })) await context.recordProgress({ existed: true });
    await target.attempt("delete", () => unlink(target.absolute));
    return { value: true };
  }

  async recover({ path }: FileDeleteConfig, context: ActionContext): Promise<PlaybookActionResult | undefined> {
    return context.progress && !(await new Target(path, context).stats({ link: true })) ? { value: true } : undefined;
  }
}
