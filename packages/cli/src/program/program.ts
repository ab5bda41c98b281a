import { createRequire } from "node:module";
import { Argument, Command, Option } from "commander";
import { addAgentCommands } from "./agents.js";
import { budgetFrom, repeated, wholeNumber, withSessionFlags } from "./flags.js";
import { addTemporalCommands } from "./temporal.js";

const KEEP = "go on although finished steps were edited, or a handler may have undone them";

/** Every command, and the flags of the one `called`. A command's code is loaded only when it is run, and gives its exit code to `exit`. */
export function createProgram(called: string, exit: (code: number) => void): Command {
  const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
  const program = new Command("catalyst")
    .description("Runs playbooks: workflows that mix commands, AI agents and human approvals.")
    .version(version)
    .option("--json", "print one JSON object on stdout, and all else on stderr")
    .option("--debug", "show stack traces")
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText("after", "\nExit codes: 0 completed, 1 failed, 2 refused before anything ran, 3 waiting.");
  const command = (usage: string, description: string): Command => {
    const made = program.command(usage).description(description);
    // Declaring every command's flags would add a tenth to a short run.
    if (/^[a-z]/.test(called) && called !== "help" && called !== made.name())
      Object.assign(made, { option: () => made, addOption: () => made });
    return made
      .option("--json", "print one JSON object on stdout, and all else on stderr")
      .option("--debug", "show stack traces");
  };
  program.hook("preAction", (_, sub) => {
    if (program.opts().json) sub.setOptionValue("json", true);
  });

  program.commandsGroup("Run:");
  withSessionFlags(command("run [playbook]", "run a playbook, by name or file"), "an input")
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
    });
  const continuing = (usage: string, description: string): Command =>
    withSessionFlags(command(usage, description))
      .option("--share", "take the run from the remote, or put it there")
      .option("--take-over", "take a shared run from a job that died while it held it");
  continuing("resume [run]", "go on with a run; by default the newest unfinished one")
    .option("--retry <step>", "run again a step whose outcome is unknown; may repeat", repeated)
    .option("--skip <step>", "count an interrupted or failed step as done; may repeat", repeated)
    .option("--from <step>", "run this step again, and all that depends on it")
    .option("--keep", KEEP)
    .option("--budget <amount>", "raise the budget to this, such as usd=5 or tokens=200000", budgetFrom)
    .option("--due", "go on with every run whose wait is over, as from cron")
    .action(async (runId, flags) => exit(await (await import("../commands/resume.js")).resume(runId, flags)));
  for (const decision of ["approve", "reject"] as const) {
    const answer = continuing(`${decision} <run> [step]`, `${decision} what a run waits for, and go on`);
    answer
      .option("--choice <key>", "the option to take; may repeat", repeated)
      .option("--comment <text>", "your note or answer")
      .option("--keep", KEEP)
      .action(async (runId, step, flags) =>
        exit(await (await import("../commands/resume.js")).answer(decision, runId, step, flags)),
      );
  }
  continuing("cancel <run>", "stop a run for good, and run its finally blocks").action(async (runId, flags) =>
    exit(await (await import("../commands/resume.js")).cancel(runId, flags)),
  );
  withSessionFlags(command("trigger", "start and resume the runs that a GitHub event calls for"), "an input")
    .option("--paused-ok", "exit 0 for a run that waits, in place of 3")
    .action(async (flags) => exit(await (await import("../commands/trigger.js")).trigger(flags)));

  program.commandsGroup("Look:");
  command("status [run]", "show a run; by default the newest").action(async (runId, flags) =>
    exit(await (await import("../commands/runs.js")).status(runId, flags)),
  );
  command("runs", "list the unfinished runs, and the newest others")
    .option("--limit <n>", "how many ended runs to list", wholeNumber(0), 20)
    .option("--all", "list every run")
    .action(async (flags) => exit(await (await import("../commands/runs.js")).runs(flags)));
  command("logs <run> [step]", "show what a run's steps printed").action(async (runId, step, flags) =>
    exit(await (await import("../commands/logs.js")).logs(runId, step, flags)),
  );
  command("graph <playbook-or-run>", "draw a playbook, or a run with its statuses")
    .addOption(new Option("--format <format>", "what to print").choices(["mermaid", "svg"]).default("mermaid"))
    .action(async (reference, flags) => exit(await (await import("../commands/graph.js")).graph(reference, flags)));
  command("ui", "serve a local page to watch, review and start runs")
    .option("--port <n>", "the port on 127.0.0.1; by default a free one", wholeNumber(0))
    .action(async (flags) => exit(await (await import("../commands/ui.js")).ui(flags)));
  command("prune", "remove old ended runs, and worktrees that hold no unsaved work")
    .option("--days <n>", "keep the runs of this many days (default: 30)", wholeNumber(0))
    .action(async (flags) => exit(await (await import("../commands/runs.js")).prune(flags)));

  program.commandsGroup("Write:");
  command("validate [playbooks...]", "find mistakes without running; by default in all of .xe/playbooks/")
    .option("--strict", "exit 2 for warnings too")
    .action(async (references, flags) =>
      exit(await (await import("../commands/validate.js")).validate(references, flags)),
    );
  command("test [paths...]", "run the *.test.yaml files in these places; by default in the whole project")
    .option("--name <text>", "only the tests whose name has this")
    .option("--junit <file>", "write the results as JUnit XML too")
    .option("--from-run <run>", "make a test from a run, and save it beside the playbook")
    .action(async (paths, flags) => exit(await (await import("../commands/test.js")).test(paths, flags)));
  command("list", "list the playbooks").action(async (flags) =>
    exit(await (await import("../commands/reference.js")).list(flags)),
  );
  command("actions [action]", "list the actions, or describe one").action(async (name, flags) =>
    exit(await (await import("../commands/reference.js")).actions(name, flags)),
  );
  command("schema", "print the JSON Schema of playbooks, for editors")
    .option("--config", "print that of .xe/config.yaml")
    .action(async (flags) => exit(await (await import("../commands/reference.js")).schema(flags)));
  command("doctor", "say what this machine lacks, and how to get it").action(async (flags) =>
    exit(await (await import("../commands/doctor.js")).doctor(flags)),
  );
  program
    .command("completion")
    .description('print a completion script, as for eval "$(catalyst completion bash)"')
    .addArgument(new Argument("[shell]").choices(["bash", "zsh", "fish"]).default("bash"))
    .action(async (shell) => exit((await import("../commands/completion.js")).completion(shell)));
  program
    .command("__complete [words...]", { hidden: true })
    .action(async (words) => exit(await (await import("../commands/completion.js")).complete(program, words)));
  addAgentCommands(program, command, exit);
  addTemporalCommands(program, command, exit);
  return program;
}
