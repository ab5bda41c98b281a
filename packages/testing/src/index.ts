export { type ActionHarness, createActionHarness } from "./action-harness.js";
export type * from "./case.js";
export { testPlaybook } from "./run-test.js";
export type { Workbench } from "./workbench.js";
