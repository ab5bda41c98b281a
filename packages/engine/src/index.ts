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
export type { ActionSource } from "./catalog.js";
export { DependencyChecker } from "./dependency-checker.js";
export { PlaybookEngine } from "./engine.js";
