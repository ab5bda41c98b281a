export type {
  AnswerOptions,
  ContinueOptions,
  EngineEvent,
  ExecutionOptions,
  ExecutionResult,
  PlaybookSource,
  ResumeOptions,
  RunReport,
  SessionOptions,
  StepReport,
  StepStatus,
} from "@catalyst/definition";
export type { EngineOptions } from "./api.js";
export { PlaybookEngine } from "./engine.js";
export type { ActionSource } from "./parts/catalog.js";
export { DependencyChecker } from "./parts/dependency-checker.js";
