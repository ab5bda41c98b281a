export type {
  ActionContext,
  LogEntry,
  Logger,
  LogLevel,
  PlaybookAction,
  PlaybookActionResult,
  Spending,
} from "./action.js";
export type * from "./action-metadata.js";
export * from "./code.js";
export type * from "./dependencies.js";
export * from "./diagnostic.js";
export type { Duration } from "./duration.js";
export { CatalystError, isCatalystError, isStateError, StateError } from "./error.js";
export * from "./error-policy.js";
export type * from "./flow.js";
export type { Host, HostFiles, HostProcessOptions, PathProtocol } from "./host.js";
export * from "./limits.js";
export type * from "./loader.js";
export type * from "./masker.js";
export type * from "./outline.js";
export type {
  Budget,
  CatchBlock,
  CodePlaybook,
  CodePlaybookContext,
  InputParameter,
  Playbook,
  PlaybookStep,
  PlaybookTrigger,
} from "./playbook.js";
export type * from "./process.js";
export type * from "./state.js";
export type * from "./store.js";
export type * from "./template.js";
export type * from "./validation.js";
export * from "./validation-executor.js";
export { textOf, type UnusableValue, unusableValue, usable } from "./value.js";
export type * from "./wait.js";
