import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./paths.js";

/** The code block of a page that begins with a comment naming `file`, as files for a project. */
export function exampleIn(page: string, file: string) {
  const text = readFileSync(join(REPOSITORY, page), "utf8");
  const start = text.indexOf(`\n// ${file}\n`);
  if (start === -1) throw new Error(`${page} has no example named ${file}.`);
  return { [file]: text.slice(start + 1, text.indexOf("```", start)) };
}
