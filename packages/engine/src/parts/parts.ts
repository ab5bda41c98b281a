import type { Host, Interceptor, Limits, PlaybookLoader, RunStore } from "@catalyst/definition";
import type { Evaluator } from "../values/evaluator.js";
import type { Catalog } from "./catalog.js";
import type { DependencyChecker } from "./dependency-checker.js";

/** What one engine is made of. Its checks and its runs share these. */
export interface Parts {
  host: Host;
  store: RunStore;
  loader: PlaybookLoader;
  catalog: Catalog;
  evaluator: Evaluator;
  dependencies: DependencyChecker;
  interceptors: readonly Interceptor[];
  limits: Limits;
  settings: Readonly<Record<string, unknown>>;
}
