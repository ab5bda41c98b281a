export { type Branch, Coverage } from "./coverage.js";
export { findTests } from "./find-tests.js";
export { toJUnit } from "./junit.js";
export { saveFromRun } from "./save-from-run.js";
export { type FileResult, runTestFile } from "./test-file.js";
export { type SupposedStep, whatIf } from "./what-if.js";
