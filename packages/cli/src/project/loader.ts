import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { dirname, extname, join, resolve, sep } from "node:path";
import {
  type ActionRegistry,
  CatalystError,
  type Host,
  type Limits,
  type LoadedPlaybook,
  type PlaybookLoader,
} from "@catalyst/definition";
import { didYouMean, messageOf } from "@catalyst/definition/kit";
import { parsePlaybook } from "@catalyst/yaml";
import { loadModulePlaybook } from "./module-playbook.js";
import { MODULE_EXTENSIONS } from "./modules.js";
import { projectPath, SHIPPED } from "./root.js";

const TEXT_EXTENSIONS = [".yaml", ".yml", ".json"];
const EXTENSIONS = [...TEXT_EXTENSIONS, ...MODULE_EXTENSIONS, ".md"];
const NOT_A_PLAYBOOK = /(^|\/)([._]|node_modules\/)|\.(test|spec|d|schema)\.\w+$|(^|\/)readme\.md$/i;

export interface PlaybookFile {
  /** What `run` takes. */
  name: string;
  path: string;
}

/** Finds and reads a project's playbooks. */
export class ProjectLoader implements PlaybookLoader {
  readonly #cache = new Map<string, { bytes: Buffer; actions: number; loaded: LoadedPlaybook }>();

  constructor(
    private readonly host: Host,
    private readonly limits: Limits,
    private readonly actions: () => ActionRegistry,
  ) {}

  async load(reference: string, { from, cwd }: { from?: string; cwd?: string } = {}): Promise<LoadedPlaybook> {
    const { root } = this.host;
    const near = [...(from === undefined ? [] : [dirname(resolve(root, from))]), cwd ?? root, root];
    const isPath = /^\.{0,2}[\\/]/.test(reference) || EXTENSIONS.includes(extname(reference).toLowerCase());
    const [own, ...shipped] = this.#folders() as [string, ...string[]];
    const folders = isPath ? [...near, own] : [own, ...near.slice(0, from === undefined ? 0 : 1), ...shipped];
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
  #folders(): string[] {
    return [join(this.host.root, ".xe", "playbooks"), join(SHIPPED, "playbooks")];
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
    const { host, limits } = this;
    const file = projectPath(host.root, path);
    const bytes = readUpTo(path, limits.playbookBytes + 1, file);
    const actions = this.actions();
    const count = Object.keys(actions).length;
    const cached = this.#cache.get(path);
    if (cached?.bytes.equals(bytes) && cached.actions === count) return cached.loaded;

    const parse = (source: string | Uint8Array): LoadedPlaybook => parsePlaybook(source, { file, actions, limits });
    const isModule = MODULE_EXTENSIONS.includes(extname(path).toLowerCase());
    const loaded = isModule
      ? await loadModulePlaybook(host.root, path, file, parse)
      : isMarkdown(path) && bytes.length <= limits.playbookBytes
        ? await (await import("./markdown-playbook.js")).loadMarkdownPlaybook(bytes, file, parse)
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
