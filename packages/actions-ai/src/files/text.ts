import { readFileSync, statSync } from "node:fs";
import { type ActionContext, CatalystError, isCatalystError } from "@catalyst/definition";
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

/** Gives the path of a file that goes along with a prompt, and throws if the step's sandbox hides that file. */
export function unconfined(path: string, { sandbox }: ActionContext): string {
  const refusal = sandbox?.refusal(path, "read");
  if (refusal) throw new CatalystError(refusal, "SandboxDenied", "Allow the file, or leave it out of the prompt.");
  return path;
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

/** `first` counts from 1. */
export function linesOf(text: string, first?: number | null, limit?: number | null): string {
  const start = Math.max(0, (first ?? 1) - 1);
  return text
    .split(/(?<=\n)/)
    .slice(start, limit == null ? undefined : start + limit)
    .join("");
}
