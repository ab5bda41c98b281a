import type {
  ActionRegistry,
  Host,
  Interceptor,
  Limits,
  PlaybookLoader,
  RunStore,
  Templates,
} from "@catalyst/definition";

export interface EngineOptions {
  host: Host;
  templates: Templates;
  /** Where runs are kept. In memory by default. */
  store?: RunStore;
  /** Finds playbooks by name or path. Without it, only playbooks in memory run, and they have no children. */
  loader?: PlaybookLoader;
  /** The `ACTION_REGISTRY` of each action package. Flows and logging are built in. */
  actions?: readonly ActionRegistry[];
  /** Code to run around steps and effects, outermost first. */
  interceptors?: readonly Interceptor[];
  limits?: Partial<Limits>;
  /** What actions read as `context.settings`. */
  settings?: Record<string, unknown>;
}
