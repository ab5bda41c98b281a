import { readdir } from "node:fs/promises";
import { relative, resolve } from "node:path";
import type { ActionContext, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { Target, withSlashes } from "./target.js";

export interface FileListConfig {
  /** Folder to list, relative to the working directory. */
  path: string;
  /** A glob. As in a shell, a wildcard skips names that begin with a dot. Without one, every entry is listed. */
  pattern?: string;
  /**
   * What the paths start from: the listed folder, the working directory, or nothing.
   * @default "root"
   */
  relativeTo?: "root" | "cwd" | "absolute";
}

/** Gives the sorted paths of the files and folders in a folder. */
export class FileListAction implements PlaybookAction<FileListConfig> {
  static readonly primaryProperty = "path";
  static readonly properties = { path: "path", pattern: "path" } as const;
  static readonly readOnly = true;

  async execute(
    { path, pattern, relativeTo }: FileListConfig,
    context: ActionContext,
  ): Promise<PlaybookActionResult<string[]>> {
    const target = new Target(path, context);
    const folder = target.absolute;
    // Read even for a glob, which would take a missing or closed folder for an empty one.
    let names = await target.attempt("list", () => readdir(folder));
    if (pattern) {
      const { glob } = await import("tinyglobby");
      names = await glob(pattern, { cwd: folder, onlyFiles: false, expandDirectories: false, signal: context.signal });
    }
    const paths = names.map((name) => resolve(folder, name)).filter((each) => each !== folder);
    const base = relativeTo === "cwd" ? context.cwd : folder;
    return {
      value: paths.map((each) => (relativeTo === "absolute" ? each : withSlashes(relative(base, each)))).sort(),
    };
  }
}
