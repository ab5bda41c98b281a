import type { RunStatus } from "@catalyst/definition";
import { Option } from "commander";
import type { Declaration } from "./declaration.js";
import { momentFrom, wholeNumber, withHostFlags } from "./flags.js";

const STATUSES: RunStatus[] = ["running", "paused", "completed", "failed", "interrupted", "cancelled"];

export const LOOK_COMMANDS: Declaration[] = [
  {
    usage: "status [run]",
    description: "show a run; by default the newest",
    declare: (command, exit) =>
      withHostFlags(command)
        .option("--steps", "list every step; with --json, its value and answer too")
        .action(async (runId, flags) => exit(await (await import("../commands/status.js")).status(runId, flags))),
  },
  {
    usage: "runs [playbook]",
    description: "list the unfinished runs, and the newest others",
    declare: (command, exit) =>
      withHostFlags(command)
        .option("--limit <n>", "how many ended runs to list", wholeNumber(0), 20)
        .option("--all", "list every run")
        .addOption(new Option("--status <status>", "list only runs in this state").choices(STATUSES))
        .option("--since <when>", "list only runs that began since then, such as 7d or 2030-01-31", momentFrom)
        .action(async (playbook, flags) => exit(await (await import("../commands/runs.js")).runs(playbook, flags))),
  },
  {
    usage: "logs <run> [step]",
    description: "show what a run's steps printed",
    declare: (command, exit) =>
      withHostFlags(command)
        .option("-f, --follow", "go on printing while the run is running")
        .action(async (runId, step, flags) =>
          exit(await (await import("../commands/logs.js")).logs(runId, step, flags)),
        ),
  },
  {
    usage: "diff <run> [step]",
    description: "show what a run or a step changed, as a patch",
    declare: (command, exit) =>
      command
        .option("--stat", "list the files, with their counts of lines")
        .action(async (runId, step, flags) =>
          exit(await (await import("../commands/files.js")).diff(runId, step, flags)),
        ),
  },
  {
    usage: "receipt <run>",
    description: "show each gate and approval with the files that it held for, and each agent's cost",
    declare: (command, exit) =>
      command.action(async (runId, flags) => exit(await (await import("../commands/files.js")).receipt(runId, flags))),
  },
  {
    usage: "graph <playbook-or-run>",
    description: "draw a playbook, or a run with its statuses",
    declare: (command, exit) =>
      command
        .addOption(new Option("--format <format>", "what to print").choices(["mermaid", "svg"]).default("mermaid"))
        .action(async (reference, flags) => exit(await (await import("../commands/graph.js")).graph(reference, flags))),
  },
  {
    usage: "ui",
    description: "serve a local page to watch, review and start runs",
    declare: (command, exit) =>
      withHostFlags(command, { queue: true })
        .option("--port <n>", "the port on 127.0.0.1; by default a free one", wholeNumber(0))
        .action(async (flags) => exit(await (await import("../commands/ui.js")).ui(flags))),
  },
  {
    usage: "prune",
    description: "remove old ended runs, and worktrees that hold no unsaved work",
    declare: (command, exit) =>
      command
        .option("--days <n>", "keep the runs of this many days (default: 30)", wholeNumber(0))
        .option("--failed", "also remove failed and interrupted runs, which can then not be resumed")
        .action(async (flags) => exit(await (await import("../commands/runs.js")).prune(flags))),
  },
];
