export { type Branch, Coverage } from "./coverage.js";
export { testFromRun } from "./from-run.js";
export { toJUnit } from "./junit.js";
export { type FileResult, runTestFile } from "./test-file.js";
export { type SupposedStep, whatIf } from "./what-if.js";
