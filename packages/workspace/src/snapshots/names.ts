import { lstatSync, type Stats } from "node:fs";

/**
 * A path from a checkout's top, with one character for each byte. File names need not be UTF-8, and this form keeps
 * every one as it is while it can still be compared and cut like text.
 */
export type Name = string;

export function namesIn(output: Buffer): Name[] {
  const names = output.toString("latin1").split("\0");
  names.pop();
  return names;
}

export function listOf(names: Name[]): Buffer {
  return Buffer.from(names.length > 0 ? `${names.join("\0")}\0` : "", "latin1");
}

export function textOf(name: Name): string {
  return Buffer.from(name, "latin1").toString();
}

export function nameOf(text: string): Name {
  return Buffer.from(text).toString("latin1");
}

export function fileAt(top: string, name: Name): Buffer {
  return Buffer.concat([Buffer.from(`${top}/`), Buffer.from(name, "latin1")]);
}

/** The folders above a name, outermost first. */
export function foldersOf(name: Name): Name[] {
  const folders: Name[] = [];
  for (let end = name.indexOf("/"); end !== -1; end = name.indexOf("/", end + 1)) folders.push(name.slice(0, end));
  return folders;
}

/**
 * Finds names in a sorted list, and gives their place or -1. Git lists names in that same order, so it tries the next
 * place first. For a large checkout, filling a `Set` would take as long as git's own work.
 */
export function finderIn(sorted: Name[]): (name: Name) => number {
  let next = 0;
  return (name) => {
    if (sorted[next] === name) return next++;
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((sorted[middle] ?? "") < name) low = middle + 1;
      else high = middle;
    }
    if (sorted[low] !== name) return -1;
    next = low + 1;
    return low;
  };
}

/** Gives what is at a name. As for git, nothing is behind a link. It remembers folders, so use it for one look. */
export function lookIn(top: string): (name: Name) => Stats | undefined {
  const stat = (name: Name): Stats | undefined => lstatSync(fileAt(top, name), { throwIfNoEntry: false });
  const known = new Map<Name, boolean>();
  const isFolder = (name: Name): boolean => {
    if (!known.has(name)) known.set(name, stat(name)?.isDirectory() === true);
    return known.get(name) === true;
  };
  return (name) => (foldersOf(name).every(isFolder) ? stat(name) : undefined);
}

/** Git stores files and links, and not sockets, pipes or devices. */
export function isStorable(stats: Stats | undefined): boolean {
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}
