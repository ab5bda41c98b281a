// Prints the last line of CI, from vitest's report, its exit code and the number of other checks that failed.
import { existsSync, readFileSync } from "node:fs";

const [file = "", exitCode, otherFailures] = process.argv.slice(2);
const report = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
const { numPassedTests: passed = 0, numFailedTests = 0, numPendingTests: skipped = 0 } = report;
// vitest also fails for a file that does not load, and for too little coverage.
const failed = Math.max(numFailedTests, exitCode === "0" ? 0 : 1) + Number(otherFailures);
if (skipped > 0) console.log(`${skipped} skipped`);
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : 0);
