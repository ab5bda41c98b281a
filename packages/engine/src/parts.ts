import type { Host, Limits, PlaybookLoader, RunStore } from "@catalyst/definition";
import type { Catalog } from "./catalog.js";
import type { DependencyChecker } from "./dependency-checker.js";
import type { Dispatcher } from "./remote/protocol.js";
import type { Evaluator } from "./values/evaluator.js";

/** What one engine is made of. Its checks and its runs share these. */
export interface Parts {
  host: Host;
  store: RunStore;
  loader: PlaybookLoader;
  catalog: Catalog;
  evaluator: Evaluator;
  dependencies: DependencyChecker;
  dispatcher?: Dispatcher;
  whatIf?: boolean;
  limits: Limits;
  settings: Readonly<Record<string, unknown>>;
}
