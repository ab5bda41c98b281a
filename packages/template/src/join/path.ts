import { CatalystError } from "@catalyst/definition";
import { described, type Piece } from "./piece.js";

/** Windows takes either slash as a separator, and other systems only one, so a path must pass both readings. */
const SEPARATORS = [/\//, /[/\\]/];

export function joinPath(pieces: Piece[]): string {
  const path = pieces.map(({ text }) => text).join("");
  let end = 0;
  for (const piece of pieces) {
    const start = end;
    end += piece.text.length;
    if (piece.confined === undefined) continue;
    for (const separator of SEPARATORS) {
      // Whole names count, since a value's "." next to another "." is a step up too.
      const before = path.slice(0, start).split(separator).at(-1);
      const after = path.slice(end).split(separator, 1)[0];
      if (!climbs(`${before}${piece.text}${after}`, separator)) continue;
      throw new CatalystError(
        `${described(piece)} leads out of its folder.`,
        "PathEscape",
        "A value inside a path must stay in the folder before it. If it is meant to leave, write ${{ raw(…) }}.",
      );
    }
  }
  return path;
}

/** Whether a relative path ever goes above the folder where it starts. */
export function climbsOut(path: string): boolean {
  return SEPARATORS.some((separator) => climbs(path, separator));
}

function climbs(path: string, separator: RegExp): boolean {
  let depth = 0;
  for (const name of path.split(separator)) {
    if (name === "..") depth--;
    else if (name !== "" && name !== ".") depth++;
    if (depth < 0) return true;
  }
  return false;
}
