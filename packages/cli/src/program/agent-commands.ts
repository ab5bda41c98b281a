import { parseJson } from "@catalyst/definition/kit";
import { InvalidArgumentError } from "commander";
import type { Declaration } from "./declaration.js";
import { wholeNumber, withHostFlags } from "./flags.js";
import { ownVersion } from "./version.js";

/** The commands that coding agents call. */
export const AGENT_COMMANDS: Declaration[] = [
  {
    usage: "guide <playbook>",
    description: "lead an outside agent through a guided playbook, step by step",
    declare: (command, exit) =>
      command
        .option("--next", "take the next step, and print its prompt")
        .option("--resume", "print the running step's prompt again, or else take the next")
        .option("--ready", "list the steps that can start, with a prompt for a team of agents")
        .option("--claim", "with --ready: take those steps")
        .option("--max-parallel <n>", "the most steps that --ready gives (default: 4)", wholeNumber(1))
        .option("--complete <id>", "hand a step in; its gates decide")
        .option("--evidence <text>", "with --complete: what you found, for gates that need your own check")
        .option("--fail <id>", "give a step up")
        .option("--block <id>", "mark a step as needing the user")
        .option("--skip <id>", "skip a step whose condition is unknown; any other only at a terminal")
        .option("--note <text>", "say why, for the record")
        .option("--step <id>", "take this step, whatever its status")
        .option("--validate <id>", "run a step's gates, and change nothing else")
        .option("--auto", "have an agent of our own do each ready step")
        .option("--status", "show the progress (the default)")
        .option("--summary", "the same as --status")
        .option("--dry-run", "only read the playbook, and list its steps")
        .option("--reset", "start over, and keep a backup of the state")
        .option("--vars <name=value...>", "set variables; a value is JSON where it parses as JSON", variable)
        .option("--run-dir <folder>", "the run directory")
        .option("--run-id <id>", "name the run")
        .option("--keep", "go on although an edit to the playbook removed a gate")
        .addHelpText(
          "after",
          "\nExit codes: 0 done as asked, 1 the playbook does not parse, 2 refused, 3 gates failed.",
        )
        .action(async (playbook, flags) => exit(await (await import("../commands/guide.js")).guide(playbook, flags))),
  },
  {
    usage: "mcp",
    description: "serve playbooks to an MCP client, on stdin and stdout",
    bare: true,
    declare: (command, exit) =>
      withHostFlags(command, { queue: true })
        .option("--allow-approve", "let the client answer checkpoints that are meant for a person, and cancel runs")
        .action(async (flags) => exit(await (await import("../commands/mcp.js")).mcp(flags, ownVersion()))),
  },
  {
    usage: "hook <event>",
    bare: true,
    declare: (command, exit) =>
      command.action(async (event) => exit(await (await import("../commands/hook.js")).hook(event))),
  },
];

function variable(pair: string, before: Record<string, unknown> = {}): Record<string, unknown> {
  const at = pair.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write name=value.");
  const text = pair.slice(at + 1);
  let value: unknown = text;
  try {
    value = parseJson(text);
  } catch {}
  // 1.30 would come back as another.
  return { ...before, [pair.slice(0, at)]: typeof value === "number" && String(value) !== text.trim() ? text : value };
}
