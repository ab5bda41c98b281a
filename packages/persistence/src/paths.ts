import { sep } from "node:path";

/**
 * The path of plain names within a folder whose own path is normal. `join` would go over each character again, and a
 * few dozen such calls make V8 optimize it, which costs a short run more than all of its file operations.
 */
export function within(folder: string, ...names: string[]): string {
  return `${folder}${folder.endsWith(sep) ? "" : sep}${names.join(sep)}`;
}
