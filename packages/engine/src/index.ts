export type * from "./api.js";
export type { ActionSource } from "./catalog.js";
export { DependencyChecker } from "./dependency-checker.js";
export { PlaybookEngine } from "./engine.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
export type { RunReport, StepReport } from "./journal/report.js";
export {
  type Dispatcher,
  type EffectNote,
  type EffectReply,
  type EffectRequest,
  type Revealed,
  variableFor,
} from "./remote/protocol.js";
