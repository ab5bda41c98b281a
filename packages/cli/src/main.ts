import { CommanderError } from "commander";
import { withTemporalAddress } from "./program/flags.js";
import { createProgram } from "./program/program.js";
import { sendConsoleToStderr, stderr, stdout } from "./terminal/io.js";

async function main(words: string[]): Promise<number> {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const json = flags.includes("--json");
  stdout.watch();
  stderr.watch();
  // What a project's own actions and playbooks print must not spoil the one object.
  if (json) sendConsoleToStderr();
  let exitCode = 0;
  const program = createProgram(words[0], (code) => {
    exitCode = code;
  });
  try {
    await program.parseAsync(words.length > 0 ? words : ["--help"], { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const { reportRefusal } = await import("./program/refusal.js");
    return reportRefusal(error, { program, json, debug: flags.includes("--debug") });
  }
}

void main(withTemporalAddress(process.argv.slice(2))).then(async (exitCode) => {
  await Promise.all([stdout.drained(), stderr.drained()]);
  // An action may have left a timer or a socket open.
  process.exit(exitCode);
});
