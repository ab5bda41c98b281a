import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import {
  type ActionRegistry,
  CatalystError,
  DEFAULT_LIMITS,
  type Diagnostic,
  type Limits,
  type LoadedPlaybook,
  type PlaybookFile,
  type ProjectPlaybooks,
} from "@catalyst/definition";
import { didYouMean, messageOf, pathInProject } from "@catalyst/definition/kit";
import { MODULE_EXTENSIONS } from "../modules.js";
import type { Readers } from "../readers.js";
import { type Defaults, withProjectDefaults } from "./defaults.js";
import { type Library, libraryOf } from "./libraries.js";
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
  /** The names in `libraries` that come last of all, even after a playbook's `name:` and a file nearby. */
  yielding?: readonly string[];
  /** The setting `playbooks`: packages and folders, which come before `libraries`. */
  playbooks?: readonly string[];
  /** The setting `defaults`, for the playbooks that are in the project and in no library. */
  defaults?: Defaults;
  limits?: Limits;
  /** Is asked before anything is read, and throws to refuse. `folder` is where the playbook may be looked for. */
  guard?(reference: string, folder: string): Promise<void>;
  /** Finds the mistakes in what another package reads of a playbook, such as its `schedule`. */
  check?(loaded: LoadedPlaybook): Promise<Diagnostic[]> | undefined;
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
    const path = isPath
      ? fileIn([...near, this.#own], reference, ["", ...EXTENSIONS])
      : await this.#find(reference, from, near);
    if (path !== undefined) return this.#read(path);

    const absent = this.libraries().find(({ prefix, folder }) => reference.startsWith(prefix) && !existsSync(folder));
    if (absent?.prefix) {
      const name = absent.prefix.slice(0, -1);
      const message = `The package "${name}" is not installed, or has no playbooks/ folder.`;
      throw new CatalystError(message, "PlaybookNotFound", `Install it, as with "npm install ${name}".`);
    }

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
    for (const { prefix, folder } of [{ prefix: "", folder: this.#own }, ...(own ? [] : this.libraries())]) {
      const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
      for (const entry of entries.map((path) => path.split(sep).join("/")).sort(markdownLast)) {
        const extension = extname(entry);
        const name = prefix + entry.slice(0, -extension.length);
        if (!EXTENSIONS.includes(extension.toLowerCase()) || NOT_A_PLAYBOOK.test(entry) || found.has(name)) continue;
        found.set(name, { name, path: join(folder, entry) });
      }
    }
    return [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  get #own(): string {
    return join(this.options.root, ".xe", "playbooks");
  }

  /** The folders of playbooks beside the project's own. */
  libraries(): Library[] {
    const { root, playbooks = [], libraries = [] } = this.options;
    return [
      ...playbooks.map((entry) => libraryOf(entry, root)),
      ...libraries.map((folder) => ({ prefix: "", folder })),
    ];
  }

  #isOwn(path: string): boolean {
    const { root } = this.options;
    if (!isWithin(root, path) || path.slice(root.length).split(sep).includes("node_modules")) return false;
    return isWithin(this.#own, path) || !this.libraries().some(({ folder }) => isWithin(folder, path));
  }

  async #find(name: string, from: string | undefined, near: string[]): Promise<string | undefined> {
    const { libraries = [], yielding = [] } = this.options;
    const named = this.#named(name, from);
    const yields = named && yielding.includes(name) && libraries.some((folder) => isWithin(folder, named));
    return named && !yields ? named : ((await this.#byName(name, near)) ?? named);
  }

  /** The project's playbook wins over another of its name, except for a caller in a package, which means its own. */
  #named(name: string, from: string | undefined): string | undefined {
    const libraries = this.libraries();
    const caller = from === undefined ? undefined : resolve(this.options.root, from);
    const beside = caller === undefined ? [] : [dirname(caller)];
    const packaged = libraries.some(({ prefix, folder }) => prefix && caller && isWithin(folder, caller));
    return (
      fileIn(packaged ? [...beside, this.#own] : [this.#own, ...beside], name, EXTENSIONS) ??
      libraries
        .filter(({ prefix }) => name.startsWith(prefix))
        .map(({ prefix, folder }) => fileIn([folder], name.slice(prefix.length), EXTENSIONS))
        .find(Boolean)
    );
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
    const read = isModule
      ? await loadModulePlaybook(root, path, file, parse)
      : isMarkdown(path) && bytes.length <= limits.playbookBytes
        ? await (await import("./markdown.js")).loadMarkdownPlaybook(bytes, file, readers, parse)
        : parse(bytes);
    const { defaults } = this.options;
    let loaded = defaults && this.#isOwn(path) ? withProjectDefaults(read, defaults, actions) : read;
    if (this.options.libraries?.some((folder) => isWithin(folder, path))) loaded = { ...loaded, shipped: true };
    const mistakes = await this.options.check?.(loaded);
    if (mistakes?.length) loaded = { ...loaded, diagnostics: [...(loaded.diagnostics ?? []), ...mistakes] };
    this.#cache.set(path, { bytes, actions: count, loaded });
    return loaded;
  }
}

function isWithin(folder: string, path: string): boolean {
  return path.startsWith(join(folder, sep));
}

function isMarkdown(path: string): boolean {
  return extname(path).toLowerCase() === ".md";
}

/** A Markdown file beside a playbook of the same name is what that one runs. */
function markdownLast(a: string, b: string): number {
  return Number(isMarkdown(a)) - Number(isMarkdown(b)) || (a < b ? -1 : 1);
}

function fileIn(folders: string[], name: string, extensions: string[]): string | undefined {
  for (const folder of folders) {
    for (const extension of extensions) {
      const path = resolve(folder, name + extension);
      if (existsSync(path) && !statSync(path).isDirectory()) return path;
    }
  }
  return undefined;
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
