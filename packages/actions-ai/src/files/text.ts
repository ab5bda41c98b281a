import { readFileSync, statSync } from "node:fs";
import { isCatalystError } from "@catalyst/definition";
import { pathInProject, textFromBytes } from "@catalyst/definition/kit";

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A file's text, however an editor saved it. */
export function readText(path: string, root: string): string {
  return textFromBytes(readFileSync(path), { name: pathInProject(root, path) }).replace(/\r\n?/g, "\n");
}

/** Undefined for a file that is not text, such as a picture. */
export function textIfAny(path: string, root: string): string | undefined {
  try {
    return readText(path, root);
  } catch (error) {
    if (isCatalystError(error) && error.code === "FileInvalidEncoding") return undefined;
    throw error;
  }
}

/** Text between tags that it does not hold itself, so that it cannot seem to end early. */
export function enclosed(tag: string, name: string, text: string): string {
  let unique = tag;
  for (let count = 2; text.includes(`</${unique}`); count++) unique = `${tag}-${count}`;
  return `<${unique} name=${JSON.stringify(name)}>\n${text.trimEnd()}\n</${unique}>`;
}
