import { Command } from "commander";
import { AGENT_COMMANDS } from "./agent-commands.js";
import type { Declaration } from "./declaration.js";
import { LOOK_COMMANDS } from "./look-commands.js";
import { RUN_COMMANDS } from "./run-commands.js";
import { SERVE_COMMANDS } from "./serve-commands.js";
import { ownVersion } from "./version.js";
import { WRITE_COMMANDS } from "./write-commands.js";

const GROUPS = {
  "Run:": RUN_COMMANDS,
  "Look:": LOOK_COMMANDS,
  "Write:": WRITE_COMMANDS,
  "Serve:": SERVE_COMMANDS,
  "Agents:": AGENT_COMMANDS,
};

/** The parser. Where `called` names a command it has only that one, since declaring the others slows every start. */
export function createProgram(called: string | undefined, exit: (code: number) => void): Command {
  const program = new Command("catalyst").enablePositionalOptions().exitOverride();
  const add = ({ usage, description, bare, declare }: Declaration): void => {
    const command = program.command(usage, { hidden: description === undefined }).description(description ?? "");
    declare(bare ? command : withOutputFlags(command), exit);
  };
  const only = Object.values(GROUPS)
    .flat()
    .find(({ usage }) => usage.split(" ")[0] === called);
  if (only) {
    add(only);
    return program;
  }

  withOutputFlags(program.version(ownVersion()))
    .description("Runs playbooks: workflows that mix commands, AI agents and human approvals.")
    .addHelpText("after", "\nExit codes: 0 completed, 1 failed, 2 refused before anything ran, 3 waiting.")
    .hook("preAction", (_, sub) => {
      if (program.opts().json) sub.setOptionValue("json", true);
    });
  for (const [heading, declarations] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    declarations.forEach(add);
  }
  return program;
}

function withOutputFlags(command: Command): Command {
  return command
    .option("--json", "print one JSON object on stdout, and all else on stderr")
    .option("--debug", "show stack traces");
}
