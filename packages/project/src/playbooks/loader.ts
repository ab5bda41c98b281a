import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import {
  type ActionRegistry,
  CatalystError,
  DEFAULT_LIMITS,
  type Limits,
  type LoadedPlaybook,
  type PlaybookFile,
  type ProjectPlaybooks,
} from "@catalyst/definition";
import { didYouMean, messageOf, pathInProject } from "@catalyst/definition/kit";
import { MODULE_EXTENSIONS } from "../modules.js";
import type { Readers } from "../readers.js";
import { loadModulePlaybook } from "./module.js";

const TEXT_EXTENSIONS = [".yaml", ".yml", ".json"];
const EXTENSIONS = [...TEXT_EXTENSIONS, ...MODULE_EXTENSIONS, ".md"];
const NOT_A_PLAYBOOK = /(^|\/)([._]|node_modules\/)|\.(test|spec|d|schema)\.\w+$|(^|\/)readme\.md$/i;

export interface LoaderOptions {
  root: string;
  readers: Readers;
  /** Asked at each load, since actions may be registered later. */
  actions(): ActionRegistry;
  /** Folders of playbooks that can be run by name, after the project's own. */
  libraries?: readonly string[];
  limits?: Limits;
  /** Is asked before anything is read, and throws to refuse. `folder` is where the playbook may be looked for. */
  guard?(reference: string, folder: string): Promise<void>;
}

/** Finds and reads a project's playbooks. */
export class ProjectLoader implements ProjectPlaybooks {
  readonly #cache = new Map<string, { bytes: Buffer; actions: number; loaded: LoadedPlaybook }>();

  constructor(private readonly options: LoaderOptions) {}

  async load(reference: string, { from, cwd }: { from?: string; cwd?: string } = {}): Promise<LoadedPlaybook> {
    const { root, guard } = this.options;
    // A listed name is never looked for in the step's working directory.
    await guard?.(reference, this.list().some(({ name }) => name === reference) ? root : resolve(root, cwd ?? "."));
    const near = [...(from === undefined ? [] : [dirname(resolve(root, from))]), cwd ?? root, root];
    const isPath = /^\.{0,2}[\\/]/.test(reference) || EXTENSIONS.includes(extname(reference).toLowerCase());
    const [own, ...libraries] = this.#folders();
    const folders = isPath ? [...near, own] : [own, ...near.slice(0, from === undefined ? 0 : 1), ...libraries];
    const path =
      fileIn(folders, reference, isPath ? ["", ...EXTENSIONS] : EXTENSIONS) ??
      (isPath ? undefined : await this.#byName(reference, near));
    if (path !== undefined) return this.#read(path);

    const names = this.list().map(({ name }) => name);
    const advice =
      names.length > 0
        ? 'See "catalyst list".'
        : 'Give the path of a file, or make a first playbook with "catalyst init".';
    const message = isPath
      ? `There is no file "${reference}".`
      : `There is no playbook "${reference}" in .xe/playbooks/.`;
    throw new CatalystError(message, "PlaybookNotFound", didYouMean(reference, names, advice));
  }

  /** The playbooks that can be run by name. With `own`, only the project's. */
  list({ own = false } = {}): PlaybookFile[] {
    const found = new Map<string, PlaybookFile>();
    for (const folder of this.#folders().slice(0, own ? 1 : undefined)) {
      const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
      for (const entry of entries.map((path) => path.split(sep).join("/")).sort(markdownLast)) {
        const extension = extname(entry);
        const name = entry.slice(0, -extension.length);
        if (!EXTENSIONS.includes(extension.toLowerCase()) || NOT_A_PLAYBOOK.test(entry) || found.has(name)) continue;
        found.set(name, { name, path: join(folder, entry) });
      }
    }
    return [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The project's own folder first, so that its playbook of the same name wins. */
  #folders(): [own: string, ...libraries: string[]] {
    return [join(this.options.root, ".xe", "playbooks"), ...(this.options.libraries ?? [])];
  }

  /** The last resorts for a name: letter case, the `name:` inside a file, and a YAML file nearby. */
  async #byName(name: string, near: string[]): Promise<string | undefined> {
    const files = this.list({ own: true });
    const byCase = files.find((file) => file.name.toLowerCase() === name.toLowerCase());
    if (byCase) return byCase.path;
    for (const { path } of files) {
      if (TEXT_EXTENSIONS.includes(extname(path).toLowerCase()) && (await this.#read(path)).playbook.name === name)
        return path;
    }
    return fileIn(near, name, [".yaml", ".yml", ...(name.includes("/") ? ["", ...EXTENSIONS] : [])]);
  }

  async #read(path: string): Promise<LoadedPlaybook> {
    const { root, readers, limits = DEFAULT_LIMITS } = this.options;
    const file = pathInProject(root, path);
    const bytes = readUpTo(path, limits.playbookBytes + 1, file);
    const actions = this.options.actions();
    const count = Object.keys(actions).length;
    const cached = this.#cache.get(path);
    if (cached?.bytes.equals(bytes) && cached.actions === count) return cached.loaded;

    const parse = (source: string | Uint8Array): LoadedPlaybook =>
      readers.parsePlaybook(source, { file, actions, limits });
    const isModule = MODULE_EXTENSIONS.includes(extname(path).toLowerCase());
    const loaded = isModule
      ? await loadModulePlaybook(root, path, file, parse)
      : isMarkdown(path) && bytes.length <= limits.playbookBytes
        ? await (await import("./markdown.js")).loadMarkdownPlaybook(bytes, file, readers, parse)
        : parse(bytes);
    this.#cache.set(path, { bytes, actions: count, loaded });
    return loaded;
  }
}

function isMarkdown(path: string): boolean {
  return extname(path).toLowerCase() === ".md";
}

/** A Markdown file beside a playbook of the same name is what that one runs. */
function markdownLast(a: string, b: string): number {
  return Number(isMarkdown(a)) - Number(isMarkdown(b)) || (a < b ? -1 : 1);
}

function fileIn(folders: string[], name: string, extensions: string[]): string | undefined {
  const candidates = folders.flatMap((folder) => extensions.map((extension) => resolve(folder, name + extension)));
  return candidates.find((path) => existsSync(path) && !statSync(path).isDirectory());
}

/** Enough of a file to tell that it is over the limit. */
function readUpTo(path: string, limit: number, file: string): Buffer {
  try {
    if (statSync(path).size <= limit) return readFileSync(path);
    const bytes = Buffer.alloc(limit);
    const descriptor = openSync(path, "r");
    readSync(descriptor, bytes);
    closeSync(descriptor);
    return bytes;
  } catch (error) {
    throw new CatalystError(
      `${file} cannot be read: ${messageOf(error)}`,
      "PlaybookUnreadable",
      "Check its permissions.",
      error,
    );
  }
}
