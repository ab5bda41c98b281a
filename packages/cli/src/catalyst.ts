import { resolve } from "node:path";
import { type ActionRegistry, DEFAULT_LIMITS, type Host, type RunStore, type Templates } from "@catalyst/definition";
import { PlaybookEngine } from "@catalyst/engine";
import { guidedActions } from "@catalyst/guided";
import { createNodeHost } from "@catalyst/host";
import { FileRunStore } from "@catalyst/persistence";
import { createTemplates } from "@catalyst/template";
import { BUILT_IN_ACTIONS } from "./built-in-actions.js";
import { addProjectActions } from "./project/actions.js";
import { type ProjectConfig, readConfig } from "./project/config.js";
import { ProjectLoader } from "./project/loader.js";
import { findRoot, runsFolder, SHIPPED } from "./project/root.js";

export interface CatalystOptions {
  /** The project's folder. By default the nearest one with a `.xe/`, from the working directory up. */
  root?: string;
  /** What steps see. By default this process's environment. */
  env?: Record<string, string | undefined>;
  /** Where runs are kept. By default `.xe/runs/`. */
  store?: RunStore;
  /** More action packages, as their `ACTION_REGISTRY`. */
  actions?: readonly ActionRegistry[];
  /** `false` leaves out `.xe/actions/` and the packages in `.xe/config.yaml`, so that none of their code runs. */
  projectActions?: boolean;
}

/** An engine, together with the parts that it was wired from. */
export interface Catalyst extends PlaybookEngine {
  readonly root: string;
  readonly config: ProjectConfig;
  readonly host: Host;
  readonly templates: Templates;
  readonly store: RunStore;
  readonly loader: ProjectLoader;
}

/** Wires an engine as the command line does. It never prints, exits or listens for signals. */
export async function createCatalyst(options: CatalystOptions = {}): Promise<Catalyst> {
  const root = options.root === undefined ? findRoot(process.cwd()) : resolve(options.root);
  const config = await readConfig(root);
  const limits = { ...DEFAULT_LIMITS, ...config.limits };
  const host = createNodeHost({ root, env: options.env, playbooksFolder: SHIPPED });
  const templates = createTemplates();
  const store = options.store ?? new FileRunStore({ runsDir: runsFolder(root) });
  const loader = new ProjectLoader(host, limits, () => engine.actions);
  const actions = [...BUILT_IN_ACTIONS, guidedActions(store), ...(options.actions ?? [])];
  const engine: PlaybookEngine = new PlaybookEngine({
    host,
    templates,
    store,
    loader,
    actions,
    limits,
    settings: { ...config },
  });
  if (options.projectActions !== false) await addProjectActions(engine, root, config.actions);
  return Object.assign(engine, { root, config, host, templates, store, loader });
}
