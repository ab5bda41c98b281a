import { Argument } from "commander";
import type { Declaration } from "./declaration.js";

export const WRITE_COMMANDS: Declaration[] = [
  {
    usage: "init",
    description: "set up a project: a first playbook, editor schemas and ignore rules",
    declare: (command, exit) =>
      command
        .option("--claude", "also add the sc:run-playbook skill and its hooks to Claude Code")
        .option("--github", "also write a GitHub Actions workflow that fits the project")
        .option("--agent <name>", "the agent that the workflow installs")
        .option("--action <owner/repository@ref>", "where the workflow gets Catalyst")
        .option("--track-runs", "let a new project's unfinished runs be committed")
        .option("--action-package [folder]", "start a package of actions, in place of a project")
        .action(async ({ actionPackage, ...flags }) => {
          const { init, initPackage } = await import("../commands/init.js");
          if (actionPackage === undefined) return exit(await init(flags));
          exit(initPackage(actionPackage === true ? "." : actionPackage, flags));
        }),
  },
  {
    usage: "validate [playbooks...]",
    description: "find mistakes without running; by default in all of .xe/playbooks/",
    declare: (command, exit) =>
      command
        .option("--strict", "exit 2 for warnings too, and for hints if the settings say so")
        .action(async (references, flags) =>
          exit(await (await import("../commands/validate.js")).validate(references, flags)),
        ),
  },
  {
    usage: "test [paths...]",
    description: "run the *.test.yaml files in these places; by default in the whole project",
    declare: (command, exit) =>
      command
        .option("--name <text>", "only the tests whose name has this")
        .option("--junit <file>", "write the results as JUnit XML too")
        .option("--from-run <run>", "make a test from a run, and save it beside the playbook")
        .action(async (paths, flags) => exit(await (await import("../commands/test.js")).test(paths, flags))),
  },
  {
    usage: "list",
    description: "list the playbooks",
    declare: (command, exit) =>
      command.action(async (flags) => exit(await (await import("../commands/reference.js")).list(flags))),
  },
  {
    usage: "actions [action]",
    description: "list the actions, or describe one",
    declare: (command, exit) =>
      command.action(async (name, flags) =>
        exit(await (await import("../commands/reference.js")).actions(name, flags)),
      ),
  },
  {
    usage: "schema",
    description: "print the JSON Schema of playbooks, for editors",
    declare: (command, exit) =>
      command
        .option("--config", "print that of .xe/config.yaml")
        .action(async (flags) => exit(await (await import("../commands/reference.js")).schema(flags))),
  },
  {
    usage: "doctor",
    description: "say what this machine lacks, and how to get it",
    declare: (command, exit) =>
      command
        .option("--github", "also check the token, the repository and the workflow")
        .action(async (flags) => exit(await (await import("../commands/doctor.js")).doctor(flags))),
  },
  {
    usage: "completion",
    description: 'print a completion script, as for eval "$(catalyst completion bash)"',
    bare: true,
    declare: (command, exit) =>
      command
        .addArgument(new Argument("[shell]").choices(["bash", "zsh", "fish"]).default("bash"))
        .action(async (shell) => exit((await import("../commands/completion.js")).completion(shell))),
  },
  {
    usage: "__complete [words...]",
    bare: true,
    declare: (command, exit) =>
      command.action(async (words) => {
        const [{ complete }, { createProgram }] = [
          await import("../commands/completion.js"),
          await import("./program.js"),
        ];
        exit(await complete(createProgram(undefined, exit), words));
      }),
  },
];
