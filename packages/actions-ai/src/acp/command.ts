import type { ConfigProblem, Machine } from "@catalyst/definition";
import which from "which";
import { settingsOf } from "../settings.js";

type Command = string | string[] | undefined;

/** The program and its arguments. A line is split at spaces, outside quotes. */
export function commandOf(given: Command, machine: Machine): string[] {
  const command = given ?? settingsOf(machine).agent ?? [];
  if (Array.isArray(command)) return command;
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function commandProblems(
  { command, env }: { command?: Command; env?: object },
  machine: Machine,
): ConfigProblem[] {
  const [program] = commandOf(command, machine);
  if (program === undefined) {
    const guidance = 'Give it a command, such as "gemini --acp", or set ai.agent in .xe/config.yaml.';
    return [{ code: "AgentCommandMissing", message: "This step names no agent to run.", guidance }];
  }
  // An earlier step may build a program that is given by its path.
  if (/\{\{|[\\/]/.test(program) || (env && "PATH" in env)) return [];
  const { PATH, Path, PATHEXT } = machine.env;
  if (which.sync(program, { path: PATH ?? Path ?? "", pathExt: PATHEXT, nothrow: true })) return [];
  return [
    {
      code: "MissingDependency",
      message: `The agent "${program}" is not on the PATH.`,
      guidance: "Install it, or correct the command.",
    },
  ];
}
