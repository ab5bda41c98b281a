import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Host } from "@catalyst/definition";
import { foldersAbove, look, realPath } from "./paths.js";
import { entriesOf } from "./survey.js";

export interface Checkout {
  top: string;
  /** The git folder that all its worktrees share. */
  commonDir: string;
  /** The folder of its hooks, and the scripts that they are links to. */
  hooks: string[];
}

const hookFolders = new Map<string, { stamp: unknown; folder: string }>();

/** The checkout around a folder. Git is asked only where its hooks are, and again only once its settings have changed. */
export function checkoutAround(host: Host, folder: string): Checkout | undefined {
  const top = [folder, ...foldersAbove(folder)].find((one) => look(join(one, ".git")));
  if (top === undefined) return undefined;
  const gitDir = realPath(resolve(top, textIn(join(top, ".git"))?.replace(/^gitdir: */, "") ?? ".git"));
  const commonDir = realPath(resolve(gitDir, textIn(join(gitDir, "commondir")) ?? "."));
  const hooks = hookFolderOf(host, top, commonDir);
  const linked = entriesOf(realPath(hooks)).flatMap((entry) =>
    entry.isSymbolicLink() ? realPath(join(hooks, entry.name)) : [],
  );
  // Husky's hooks are in ".husky/_", and run the scripts in ".husky".
  return { top, commonDir, hooks: [basename(hooks) === "_" ? dirname(hooks) : hooks, ...linked] };
}

/** A checkout's git settings without the keys that CI systems put there. Undefined if they have none. */
export function settingsWithoutKeys(commonDir: string): string | undefined {
  const settings = textIn(join(commonDir, "config")) ?? "";
  const without = settings.replace(/^\s*extraheader\s*=.*$/gim, "").replace(/(https?:\/\/)[^/\s]*@/g, "$1");
  return without === settings ? undefined : `${without}\n`;
}

function hookFolderOf(host: Host, top: string, commonDir: string): string {
  const stamp = look(join(commonDir, "config"))?.ctimeMs;
  const known = hookFolders.get(top);
  if (known && known.stamp === stamp) return known.folder;
  const env = { ...host.env, GIT_DIR: undefined };
  const { stdout } = spawnSync("git", ["config", "--type=path", "core.hooksPath"], { cwd: top, env, encoding: "utf8" });
  const folder = resolve(top, stdout?.trim() || join(commonDir, "hooks"));
  hookFolders.set(top, { stamp, folder });
  return folder;
}

function textIn(file: string): string | undefined {
  return look(file)?.isFile() ? readFileSync(file, "utf8").trim() : undefined;
}
