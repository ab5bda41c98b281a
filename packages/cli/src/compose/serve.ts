import { dueTime } from "@catalyst/definition/kit";
import type { ServeServices, ServeSettings } from "@catalyst/serve";
import { type PlaybookGuard, runsAs, type Team, timetableOf } from "@catalyst/triggers";
import { createPage } from "@catalyst/ui/internal";
import type { Catalyst, CatalystOptions } from "./catalyst.js";
import { gitHubFor } from "./github.js";
import { guardOfWorktrees, handlerOf } from "./github-hook.js";
import { pageServicesOf } from "./page.js";
import { recordsOf } from "./records.js";
import { settingsNow } from "./settings-now.js";

type Log = (message: string) => void;

/** Opens the project, and gives what the server is lent of it. */
export async function openForServing(
  open: (options: CatalystOptions) => Promise<Catalyst>,
  log: Log,
): Promise<{ catalyst: Catalyst; services: ServeServices }> {
  // No step has any use for the secret, and one that had it could forge events.
  const { GITHUB_WEBHOOK_SECRET: secret, ...env } = process.env;
  let guard: PlaybookGuard | undefined;
  const catalyst = await open({ env, guardPlaybooks: secret ? async (...args) => guard?.(...args) : undefined });
  if (secret && (await catalyst.workspace.hasOrigin())) guard = guardOfWorktrees(catalyst, log);

  const { root, loader: playbooks, config, store, notices } = catalyst;
  const team: Team = {
    root,
    playbooks,
    settings: () => settingsNow(root),
    isInTeam: async (login, name) => (await gitHubFor(catalyst, undefined, log).repository()).isInTeam(login, name),
  };
  const services: ServeServices = {
    ...{ runs: catalyst, playbooks, notices, dueTime, timetableOf, log },
    settings: (config.serve as ServeSettings | undefined) ?? {},
    // Temporal's workers take secret inputs from their own environment.
    env: catalyst.runsOn === "local" ? env : {},
    records: recordsOf(root, store),
    evaluate: (authored, variables) => catalyst.evaluate(authored, variables),
    runsAs: (runs, login) => runsAs(runs, login, team),
    page: createPage(pageServicesOf(catalyst), log),
    github: secret ? { secret, handle: handlerOf(catalyst, log) } : undefined,
  };
  return { catalyst, services };
}
