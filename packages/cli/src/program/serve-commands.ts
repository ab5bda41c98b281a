import { Option } from "commander";
import type { Declaration } from "./declaration.js";
import { wholeNumber, withHostFlags } from "./flags.js";

export const SERVE_COMMANDS: Declaration[] = [
  {
    usage: "serve",
    description: "keep schedules, take webhooks, wake runs that are due, and serve the page to a team",
    declare: (command, exit) =>
      withHostFlags(command, { queue: true })
        .option("--port <n>", "the port; by default the last one, or a free one", wholeNumber(0))
        .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
        .option("--max-runs <n>", "the most runs in flight (default: 4)", wholeNumber(1))
        .action(async (flags) => exit(await (await import("../commands/serve.js")).serve(flags))),
  },
  {
    usage: "token <action> [id]",
    description: "create, list or revoke the tokens of people and hooks",
    declare: (command, exit) => {
      command.registeredArguments[0]?.choices(["create", "list", "revoke"]);
      command
        .option("--person <login>", "for a person, who signs in to the page with it")
        .addOption(
          new Option("--hook <playbook>", "for a webhook, which can only start that playbook").conflicts("person"),
        )
        .action(async (action, id, flags) => {
          const { createToken, listTokens, revokeToken } = await import("../commands/token.js");
          exit(
            await (action === "create"
              ? createToken(flags)
              : action === "list"
                ? listTokens(flags)
                : revokeToken(id, flags)),
          );
        });
    },
  },
];
