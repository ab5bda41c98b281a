import { Console } from "node:console";
import { CommanderError } from "commander";
import { createProgram } from "./program.js";
import { withTemporalAddress } from "./program-temporal.js";
import { stderr, stdout } from "./terminal/io.js";

const words = withTemporalAddress(process.argv.slice(2));
const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
const json = flags.includes("--json");
// What a project's own actions and playbooks print must not spoil the one object.
if (json) globalThis.console = new Console(process.stderr);

let exitCode = 0;
const program = createProgram((code) => {
  exitCode = code;
});
try {
  await program.parseAsync(words.length > 0 ? words : ["--help"], { from: "user" });
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) {
    const { reportRefusal } = await import("./refusal.js");
    exitCode = await reportRefusal(error, { program, json, debug: flags.includes("--debug") });
  }
}
await Promise.all([stdout.drained(), stderr.drained()]);
// An action may have left a timer or a socket open.
process.exit(exitCode);
