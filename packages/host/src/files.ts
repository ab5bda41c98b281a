import { existsSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CatalystError, type HostFiles, isCatalystError } from "@catalyst/definition";
import { messageOf, pathInProject, textFromBytes } from "@catalyst/definition/kit";
import { writeFile } from "./write-file.js";

const NO_SUCH_FILE = new Set(["ENOENT", "ENOTDIR", "EISDIR"]);

export function createFiles(
  root: string,
  env: Record<string, string | undefined>,
  playbooksFolder?: string,
): HostFiles {
  return {
    resolve: (...paths) => resolve(root, ...paths),
    folderOf(protocol) {
      if (protocol === "xe") return join(root, ".xe");
      if (protocol === "temp") return resolve(root, env.TMPDIR || env.TMP || env.TEMP || tmpdir());
      const installed = join(root, "node_modules", "@xerilium", "catalyst");
      return playbooksFolder === undefined || existsSync(installed) ? installed : resolve(root, playbooksFolder);
    },
    home: () => env.HOME || env.USERPROFILE || homedir(),
    exists: (path) => existsSync(resolve(root, path)),
    readText(path) {
      try {
        return textFromBytes(readFileSync(resolve(root, path)), { name: pathInProject(root, resolve(root, path)) });
      } catch (error) {
        if (isCatalystError(error)) throw error;
        const { code = "" } = error as NodeJS.ErrnoException;
        if (NO_SUCH_FILE.has(code)) return undefined;
        const kind = code === "EACCES" || code === "EPERM" ? "FilePermissionDenied" : "FileReadFailed";
        throw new CatalystError(
          `Cannot read ${path}: ${messageOf(error)}`,
          kind,
          "Check the file and its permissions.",
          error,
        );
      }
    },
    write: (path, content) => writeFile(resolve(root, path), content),
  };
}
