import type { Command } from "commander";
import type { Declaration } from "./declaration.js";
import { budgetFrom, repeated, wholeNumber, withHostFlags, withSessionFlags, withTemporalFlags } from "./flags.js";

const KEEP = "go on although finished steps were edited, or a handler may have undone them";

function continuing(command: Command): Command {
  return withHostFlags(withSessionFlags(command))
    .option("--share", "take the run from the remote, or put it there")
    .option("--take-over", "take a shared run from a job that died while it held it");
}

export const RUN_COMMANDS: Declaration[] = [
  {
    usage: "run [playbook]",
    description: "run a playbook, by name or file",
    declare: (command, exit) =>
      withHostFlags(withSessionFlags(command, "an input"), { queue: true })
        .option("--run-id <id>", "name the run")
        .option("--what-if", "show what it would do, and change nothing")
        .option("--worktree", "work in a git worktree and branch of its own")
        .option("--share", "keep the run on the remote, for other clones to go on with; implies --worktree")
        .helpOption(false)
        .option("-h, --help", "show this help, or with a playbook its inputs")
        .action(async (reference: string | undefined, flags, self: Command) => {
          if (reference === undefined)
            return flags.help ? self.help() : self.error("error: missing required argument 'playbook'");
          const { describe, run } = await import("../commands/run.js");
          exit(await (flags.help ? describe(reference) : run(reference, flags)));
        }),
  },
  {
    usage: "resume [run]",
    description: "go on with a run; by default the newest unfinished one",
    declare: (command, exit) =>
      continuing(command)
        .option("--retry <step>", "run again a step whose outcome is unknown; may repeat", repeated)
        .option("--skip <step>", "count an interrupted or failed step as done; may repeat", repeated)
        .option("--from <step>", "run this step again, and all that depends on it")
        .option("--restore", "with --from, also put the files back as they were before that step")
        .option("--keep", KEEP)
        .option("--budget <amount>", "raise the budget to this, such as usd=5 or tokens=200000", budgetFrom)
        .option("--due", "go on with every run whose wait is over, as from cron")
        .action(async (runId, flags) => exit(await (await import("../commands/resume.js")).resume(runId, flags))),
  },
  {
    usage: "rerun <run>",
    description: "start a new run with the inputs of an earlier one",
    declare: (command, exit) =>
      withHostFlags(withSessionFlags(command, "an input that differs, or a secret"), { queue: true })
        .option("--from <step>", "take the results before this step from the earlier run")
        .option("--keep", KEEP)
        .option("--run-id <id>", "name the new run")
        .action(async (runId, flags) => exit(await (await import("../commands/rerun.js")).rerun(runId, flags))),
  },
  ...(["approve", "reject"] as const).map(
    (decision): Declaration => ({
      usage: `${decision} <run> [step]`,
      description: `${decision} what a run waits for, and go on`,
      declare: (command, exit) =>
        continuing(command)
          .option("--choice <key>", "the option to take; may repeat", repeated)
          .option("--comment <text>", "your note or answer")
          .option("--keep", KEEP)
          .action(async (runId, step, flags) =>
            exit(await (await import("../commands/resume.js")).answer(decision, runId, step, flags)),
          ),
    }),
  ),
  {
    usage: "cancel <run>",
    description: "stop a run for good, and run its finally blocks",
    declare: (command, exit) =>
      continuing(command).action(async (runId, flags) =>
        exit(await (await import("../commands/resume.js")).cancel(runId, flags)),
      ),
  },
  {
    usage: "trigger",
    description: "start and resume the runs that a GitHub event calls for",
    declare: (command, exit) =>
      withHostFlags(withSessionFlags(command, "an input"), { queue: true })
        .option("--paused-ok", "exit 0 for a run that waits, in place of 3")
        .action(async (flags) => exit(await (await import("../commands/trigger.js")).trigger(flags))),
  },
  {
    usage: "worker",
    description: "walk runs and make their effects, for a Temporal task queue",
    declare: (command, exit) =>
      withTemporalFlags(command, { queue: true })
        .option("--concurrency <n>", "the most effects that this worker makes at a time (default: 8)", wholeNumber(1))
        .action(async (flags) => exit(await (await import("../commands/worker.js")).worker(flags))),
  },
];
