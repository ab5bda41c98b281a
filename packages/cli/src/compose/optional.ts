import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** A package that is there only where the user has installed it: beside the CLI, or in the project. */
export async function loadOptional<T>(name: string, root: string): Promise<T | undefined> {
  for (const from of [import.meta.url, join(root, "index.js")]) {
    let path: string;
    try {
      path = createRequire(from).resolve(name);
    } catch {
      continue;
    }
    return import(pathToFileURL(path).href);
  }
  return undefined;
}
