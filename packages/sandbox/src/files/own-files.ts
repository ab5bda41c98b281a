import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { foldersAbove, look, realPath } from "./paths.js";
import { packagesAround } from "./programs.js";
import { entriesOf } from "./survey.js";

/** What a project has Catalyst load. Paths are absolute. */
export interface OwnFiles {
  /** Catalyst's own code, libraries of playbooks, and action modules. What a module imports counts too. */
  paths: string[];
  /** The names of the action packages in the settings. */
  packages: string[];
}

const MODULE = /\.[cm]?[jt]s$/i;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"];
/** An agent's SDK is looked for in the project, and loaded into Catalyst's own process. */
const LOADED_FROM_PROJECT = ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/sandbox-runtime"];

/** Those paths, with all that the modules among them import. It errs on the side of too much. */
export function withImports(root: string, { paths, packages }: OwnFiles): string[] {
  const modules = entriesOf(join(root, ".xe", "actions")).map(({ name }) => join(root, ".xe", "actions", name));
  const listed = [...packages, ...LOADED_FROM_PROJECT].flatMap((name) => importedBy(root, name));
  const found = new Set([...paths, ...modules, ...listed].map((path) => packagesAround(path) ?? path));
  // A Set's loop also visits what is added to it on the way.
  for (const file of found) {
    if (!MODULE.test(file) || !look(realPath(file))?.isFile()) continue;
    for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(IMPORT))
      for (const path of importedBy(dirname(file), specifier)) found.add(path);
  }
  return [...found];
}

function importedBy(folder: string, specifier: string): string[] {
  if (/^[./]/.test(specifier)) {
    const path = resolve(folder, specifier);
    const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
    return candidates.filter((one) => look(realPath(one))?.isFile());
  }
  const name = /^(@[^/]+\/)?[^/:]+(?=\/|$)/.exec(specifier)?.[0];
  const places =
    name === undefined ? [] : [folder, ...foldersAbove(folder)].map((at) => join(at, "node_modules", name));
  const installed = places.find(look);
  // A package of a monorepo is a link to a folder among the project's own files.
  return installed ? [installed, realPath(installed)].map((path) => packagesAround(path) ?? path) : [];
}
