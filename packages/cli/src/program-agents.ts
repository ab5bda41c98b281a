import type { Command } from "commander";

/** The commands that set a project up for coding agents, and that those agents call. */
export function addAgentCommands(
  program: Command,
  command: (usage: string, description: string) => Command,
  exit: (code: number) => void,
): void {
  program.commandsGroup("Set up:");
  command("init", "set up a project: a first playbook, editor schemas and ignore rules").action(async (flags) =>
    exit(await (await import("./commands/init.js")).init(flags)),
  );
}
