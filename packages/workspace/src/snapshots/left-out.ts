import { createHash } from "node:crypto";
import { foldersOf, type Name } from "./names.js";

const CATALYSTS_OWN = /(^|\/)(\.xe\/(runs|worktrees)(\/|$)|\.catalyst-[0-9a-f]{16}\.draft$)/;
const ENV_FILE = /(^|\/)\.env\.[^/]*$|\.env$/i;
/** These show which variables there are, and are source like any other. */
const ENV_TEMPLATE = /\.(example|sample|template|dist)$/i;

/** Whether no snapshot has this path, and putting files back never touches it. */
export function isLeftOut(name: Name): boolean {
  return isCatalystsOwn(name) || (ENV_FILE.test(name) && !ENV_TEMPLATE.test(name));
}

/** Whether it is what a test runner keeps for itself, which is not worth a word to anyone. */
export function isCache(name: Name): boolean {
  return /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|node_modules\/\.(cache|vite))(\/|$)/.test(name);
}

export function isCatalystsOwn(name: Name): boolean {
  return CATALYSTS_OWN.test(name);
}

/** Where a file is written before it takes its place. It is always the same, so the next try finds what a crash left. */
export function draftOf(name: Name): Name {
  return `${parentOf(name)}.catalyst-${createHash("sha256").update(name).digest("hex").slice(0, 16)}.draft`;
}

/** Tests for one of these files, or anything in one of these folders, whose names end in a slash. */
export function among(entries: Name[]): (name: Name) => boolean {
  if (entries.length === 0) return () => false;
  const set = new Set(entries);
  const holdingOne = new Set(entries.map(parentOf));
  // Names come folder by folder, so each folder is worked out once.
  let last = { folder: "", isIn: false, holdsOne: true };
  return (name) => {
    const folder = parentOf(name);
    if (folder !== last.folder) {
      const isIn = foldersOf(name).some((above) => set.has(`${above}/`));
      last = { folder, isIn, holdsOne: holdingOne.has(folder) };
    }
    return last.isIn || (last.holdsOne && set.has(name));
  };
}

/** With its final slash, or empty at the top. */
function parentOf(name: Name): Name {
  return name.slice(0, name.lastIndexOf("/") + 1);
}
