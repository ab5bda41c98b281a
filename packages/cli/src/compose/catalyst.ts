import { resolve } from "node:path";
import {
  type ActionRegistry,
  DEFAULT_LIMITS,
  type Host,
  type Interceptor,
  type Masker,
  type RunStore,
  type Runs,
  type Templates,
} from "@catalyst/definition";
import { PlaybookEngine } from "@catalyst/engine";
import { guidedActions, isGuidedGate } from "@catalyst/guided";
import { createNodeHost } from "@catalyst/host";
import { FileRunStore } from "@catalyst/persistence";
import { DEFAULT_PRUNE_DAYS } from "@catalyst/persistence/internal";
import {
  addProjectActions,
  findRoot,
  type LoaderOptions,
  type ProjectConfig,
  ProjectLoader,
  readSettings,
  runsFolder,
} from "@catalyst/project";
import { sandboxInterceptor } from "@catalyst/sandbox";
import { createTemplates } from "@catalyst/template";
import type { Notices } from "@catalyst/triggers";
import {
  createWorkspace,
  type GitWorkspace,
  reportActions,
  ACTION_REGISTRY as WORKSPACE_ACTIONS,
  type WorkspaceOptions,
  withRestore,
  withSharing,
  withWorktrees,
  workspaceInterceptors,
} from "@catalyst/workspace";
import { BUILT_IN_ACTIONS } from "./built-in-actions.js";
import { ComposedEngine } from "./composed-engine.js";
import { READERS } from "./formats.js";
import { acrossHosts } from "./hosts.js";
import type { Observers } from "./observers.js";
import { ownFilesOf } from "./own-files.js";
import { LIBRARIES, SHIPPED, YIELDING } from "./shipped.js";
import { TemporalConnection } from "./temporal.js";
import { type TemporalOptions, temporalSettings } from "./temporal-options.js";

const TRACING_VARIABLES = ["OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_TRACES_EXPORTER"];

export interface CatalystOptions {
  /** The project's folder. By default the nearest one with a `.xe/`, from the working directory up. */
  root?: string;
  /** What steps see. By default this process's environment. */
  env?: Record<string, string | undefined>;
  /** Where runs are kept. By default `.xe/runs/`. */
  store?: RunStore;
  /** More action packages, as their `ACTION_REGISTRY`. */
  actions?: readonly ActionRegistry[];
  /** Code to run around steps and effects, outermost first. The workspace's and the sandbox's come before these. */
  interceptors?: readonly Interceptor[];
  /** `false` leaves out `.xe/actions/` and the packages in `.xe/config.yaml`, so that none of their code runs. */
  projectActions?: boolean;
  /** Where new runs start. `configured` is Temporal if `.xe/config.yaml` has that section. By default `local`. */
  runOn?: "local" | "temporal" | "configured";
  /** Where Temporal is, over what the settings say. With `false`, no run is started or looked for there. */
  temporal?: TemporalOptions | false;
  /** Is asked before a playbook is loaded, and throws to refuse it. */
  guardPlaybooks?: LoaderOptions["guard"];
}

/** A project's `Runs`, together with its engine and the parts that they were composed from. */
export interface Catalyst extends PlaybookEngine {
  readonly root: string;
  readonly config: ProjectConfig;
  readonly host: Host;
  readonly templates: Templates;
  readonly store: RunStore;
  readonly loader: ProjectLoader;
  readonly workspace: GitWorkspace;
  /** Where new runs start. */
  readonly runsOn: "local" | "temporal";
  /** Present if the settings have `notify`. Its `sweep` sends what a process that crashed has left unsent. */
  readonly notices?: Notices;
  /** Closes the connection to Temporal, if one was made. */
  close(): Promise<void>;
}

/** Joins the packages, for the command line and for programs. It never prints, exits or listens for signals. */
export async function createCatalyst(options: CatalystOptions = {}): Promise<Catalyst> {
  const root = options.root === undefined ? findRoot(process.cwd()) : resolve(options.root);
  const config = await readSettings(root, READERS, () => import("../generated/settings.js"));
  const limits = { ...DEFAULT_LIMITS, ...config.limits };
  const host = createNodeHost({ root, env: options.env, playbooksFolder: SHIPPED });
  const templates = createTemplates();
  const store = options.store ?? new FileRunStore({ runsDir: runsFolder(root) });
  const loader = new ProjectLoader({
    root,
    limits,
    readers: READERS,
    libraries: LIBRARIES,
    playbooks: config.playbooks,
    defaults: config.defaults,
    actions: () => engine.actions,
    guard: options.guardPlaybooks,
    yielding: YIELDING,
    check: (loaded) =>
      loaded.playbook.schedule &&
      import("@catalyst/triggers").then(({ checkSchedule }) =>
        checkSchedule(loaded, (declared, given) => engine.checkInputs(declared, given)),
      ),
  });
  const isObserved = config.notify ?? TRACING_VARIABLES.find((name) => process.env[name]);
  const observers: Observers | undefined = isObserved
    ? await (await import("./observers.js")).loadObservers({ host, store, config, actions: () => engine.actions })
    : undefined;
  const reports = reportActions(() => ({
    workspace,
    actions: engine.actions,
    report: (runId) => engine.report(runId),
  }));
  const actions = [...BUILT_IN_ACTIONS, WORKSPACE_ACTIONS, reports, guidedActions(store), ...(options.actions ?? [])];
  const interceptors = [
    ...workspaceInterceptors(host, { settings: config.worktrees, optsOut: isGuidedGate }),
    sandboxInterceptor(host, { ownFiles: () => ownFilesOf(root, config, loader) }),
    ...(observers?.interceptors ?? []),
    ...(options.interceptors ?? []),
  ];
  const parts = { host, templates, store, loader, actions, limits, interceptors, settings: { ...config } };
  const files: WorkspaceOptions = {
    host,
    store,
    keepDays: config.prune?.days ?? DEFAULT_PRUNE_DAYS,
    worktrees: config.worktrees,
    readRuns: (other) => new PlaybookEngine({ ...parts, store: other }),
    knownSecrets: () => maskerOfKeys(engine.actions, host, templates),
  };

  const { runOn = "local", temporal } = options;
  const hasTemporal = temporal !== false && (runOn === "temporal" || config.temporal !== undefined);
  const runsOn = hasTemporal && runOn !== "local" ? "temporal" : "local";
  const connection = new TemporalConnection(() => ({
    engine,
    host,
    loader,
    worktrees: config.worktrees,
    ...temporalSettings(config, temporal || {}),
  }));
  let notices: Notices | undefined;
  const engine: PlaybookEngine = new ComposedEngine(parts, (own): Runs => {
    const restoring = withRestore(own, host);
    const local = withSharing(withWorktrees(restoring, host, config.worktrees), files);
    const first = runsOn === "local" ? "local" : "remote";
    const runs = hasTemporal
      ? acrossHosts({ local, store, first, listBoth: runOn === "configured", remote: () => connection.runs() })
      : local;
    const observed = observers?.around(runs, local);
    notices = observed?.notices;
    return observed?.runs ?? runs;
  });

  if (options.projectActions !== false) await addProjectActions(engine, root, config.actions);
  const workspace: GitWorkspace = createWorkspace(files);
  return Object.assign(engine, {
    root,
    config,
    host,
    templates,
    store,
    loader,
    workspace,
    runsOn,
    notices,
    close: () => connection.close(),
  } as const);
}

/** Knows the tokens and keys that actions read from this machine's environment. */
function maskerOfKeys(actions: ActionRegistry, { env }: Host, templates: Templates): Masker {
  const masker = templates.createMasker();
  for (const { name, secret } of Object.values(actions).flatMap(({ dependencies }) => dependencies?.env ?? []))
    if (secret && env[name]) masker.add(name, env[name]);
  return masker;
}
