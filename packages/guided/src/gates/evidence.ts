import { resolve } from "node:path";
import { readText } from "../files.js";

export const TO_CONFIRM = /要[確确][認认]/;
export const TO_FIX = /要修正/;

const SEPARATOR = /^\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?\s*$/;
const CITATION = /(?<![^\s,;(（、「])((?:[A-Za-z]:)?[^\s,;:()（）、「]+):L?(\d+)(?:[-–]L?(\d+))?/g;
const SOURCE_COLUMN = 2;

/** The rows of a text's tables, without headers and empty rows. */
export function rowsIn(text: string): string[] {
  const lines = text
    .replace(/<!--[\s\S]*?-->/g, "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const isRow = (line: string, at: number): boolean =>
    /^\s*\|/.test(line) && /[^\s|]/.test(line) && !SEPARATOR.test(line) && !SEPARATOR.test(lines[at + 1] ?? "");
  return lines.filter(isRow).map((line) => line.trim());
}

export function cellsOf(row: string): string[] {
  return row
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

export function rowOf(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replace(/\s+/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
}

/** What is wrong with the `path:line` citations of a row. A path starts at one of `folders`. */
export function citationProblems(row: string, folders: string[]): string[] {
  return cellsOf(row).flatMap((cell, column) => {
    const text = cell
      .replace(/\S+:\/\/\S+|\bconfig:\S+/g, "")
      .replace(/[`*"'[\]]|\b(?:source|file):(?:path:)?(?!\d)/g, "");
    return [...text.matchAll(CITATION)].flatMap(({ 0: cited, 1: path = "", 2: first, 3: last = first, index }) => {
      // A time is no citation, nor is a host and port in a statement.
      if (!/\p{L}/u.test(path) || /^[\d-]+T\d+$/.test(path)) return [];
      if (column !== SOURCE_COLUMN && !/\/.*\.\w+$/.test(path)) return [];
      // The path may hold spaces.
      const longer =
        text
          .slice(0, index + path.length)
          .split(/[,;]/)
          .at(-1)
          ?.trim() ?? path;
      const files = [path, longer].flatMap((name) => folders.map((folder) => resolve(folder, name)));
      const content = files.map(readText).find((found) => found !== undefined);
      if (content === undefined) return `${cited} is cited, and there is no such file`;
      const count = content === "" ? 0 : content.replace(/\n$/, "").split("\n").length;
      const fits = Number(first) >= 1 && Math.max(Number(first), Number(last)) <= count;
      return fits ? [] : `${cited} is cited, and that file has ${count} lines`;
    });
  });
}
