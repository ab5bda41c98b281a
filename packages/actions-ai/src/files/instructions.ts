import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { ActionContext } from "@catalyst/definition";
import { decode } from "./encoding.js";
import { Fence, isWithin } from "./fence.js";
import { enclosed, isFile } from "./text.js";

const FILES = ["AGENTS.md", "CLAUDE.md"];
const LONGEST = 40_000;

/** The project's instructions for agents, from its top down to the step's folder, less the files named in `known`. */
export function instructionsFor(context: ActionContext, known: string[] = []): string | undefined {
  const folders = foldersDownTo(context);
  const [top = context.cwd] = folders;
  const fence = new Fence(context);
  const found = folders.flatMap((folder) => FILES.map((name) => ({ name, path: join(folder, name) })));
  // A link that someone planted must not bring a file from elsewhere into the prompt.
  const files = found
    .filter(
      ({ path }) => isFile(path) && isWithin(realpathSync(top), realpathSync(path)) && !fence.refusal(path, "read"),
    )
    .filter(({ path }) => /\.md$/i.test(realpathSync(path)))
    .map((file) => ({ ...file, text: decode(readFileSync(file.path)).text.replace(/\r\n?/g, "\n").trim() }));
  const seen = new Set(["", ...files.filter(({ name }) => known.includes(name)).map(({ text }) => text)]);
  const blocks = files.flatMap(({ path, text }) => {
    if (seen.has(text)) return [];
    seen.add(text);
    const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}\n(Read the file for the rest.)` : text;
    return enclosed("instructions", relative(top, path), shown);
  });
  return blocks.length > 0 ? `The project has these instructions for agents.\n\n${blocks.join("\n\n")}` : undefined;
}

/** A worktree lies outside the project's folder, and has a top of its own. */
function foldersDownTo({ cwd, root }: ActionContext): string[] {
  const folders: string[] = [];
  for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) {
    folders.unshift(folder);
    if (folder === root || existsSync(join(folder, ".git"))) return folders;
  }
  return [cwd];
}
