export { type ActionHarness, createActionHarness } from "./action-harness.js";
export type * from "./case.js";
export { type Branch, Coverage } from "./coverage.js";
export { testFromRun } from "./from-run.js";
export { toJUnit } from "./junit.js";
export { runTest, type TestResult, testPlaybook } from "./run-test.js";
export { type FileResult, runTestFile } from "./test-file.js";
export { type SupposedStep, type WhatIf, whatIf } from "./what-if.js";
export type * from "./workbench.js";
