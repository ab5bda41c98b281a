import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MOST_LINKS = 40;

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Follows links, also for a path that does not exist yet. */
export function realPath(path: string, links = 0): string {
  const stats = look(path);
  try {
    if (stats) return realpathSync.native(path);
  } catch {
    // It is a link that leads nowhere, or in a circle.
  }
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), links);
  return stats?.isSymbolicLink() && links < MOST_LINKS
    ? realPath(resolve(folder, readlinkSync(path)), links + 1)
    : join(folder, basename(path));
}

/** Each link that is followed on the way to a path, with its target. */
export function linksTo(path: string, followed = 0): [link: string, target: string][] {
  const link = [path, ...foldersAbove(path)].findLast((one) => look(one)?.isSymbolicLink());
  if (link === undefined || followed >= MOST_LINKS) return [];
  const target = readlinkSync(link);
  return [[link, target], ...linksTo(resolve(dirname(link), target) + path.slice(link.length), followed + 1)];
}

/** What is at a path, without following a link. Undefined also where the user may not look. */
export function look(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The folders above a path, innermost first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
