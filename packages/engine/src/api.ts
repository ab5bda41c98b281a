import type { ActionRegistry, Host, Limits, PlaybookLoader, RunStore, Templates } from "@catalyst/definition";
import type { Dispatcher } from "./remote/protocol.js";

export interface EngineOptions {
  host: Host;
  templates: Templates;
  /** Where runs are kept. In memory by default. */
  store?: RunStore;
  /** Finds playbooks by name or path. Without it, only playbooks in memory run, and they have no children. */
  loader?: PlaybookLoader;
  /** The `ACTION_REGISTRY` of each action package. Flows and logging are built in. */
  actions?: readonly ActionRegistry[];
  /** @internal For a host that has its effects made by other processes. */
  dispatcher?: Dispatcher;
  /** @internal Makes no effect and waits for nothing. A result is then text that begins with U+E000, and stands for the unknown. */
  whatIf?: boolean;
  limits?: Partial<Limits>;
  /** What actions read as `context.settings`. */
  settings?: Record<string, unknown>;
}
