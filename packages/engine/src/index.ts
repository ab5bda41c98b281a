export type * from "./api.js";
export type { ActionSource } from "./catalog.js";
export { DependencyChecker } from "./dependency-checker.js";
export { PlaybookEngine } from "./engine.js";
export type { RunReport, StepReport } from "./journal/report.js";
