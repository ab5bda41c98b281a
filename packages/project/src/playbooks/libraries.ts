import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, resolve } from "node:path";

/** A folder of playbooks that are run by name. */
export interface Library {
  /** What its names begin with, such as `@team/playbooks/`. */
  prefix: string;
  folder: string;
}

/**
 * The library that an entry of the setting `playbooks` names. Links are not followed, since pnpm's targets hold the
 * version, and a paused run has to find its file after an upgrade.
 */
export function libraryOf(entry: string, root: string): Library {
  if (entry.startsWith(".") || isAbsolute(entry)) return { prefix: "", folder: resolve(root, entry) };
  const places = (createRequire(join(root, "package.json")).resolve.paths(entry) ?? []).map((at) => join(at, entry));
  const installed = places.find((place) => existsSync(place));
  if (!installed && existsSync(join(root, entry))) return { prefix: "", folder: join(root, entry) };
  return { prefix: `${entry}/`, folder: join(installed ?? join(root, "node_modules", entry), "playbooks") };
}
