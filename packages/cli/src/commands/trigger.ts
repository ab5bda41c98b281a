import { openRepository, type Repository } from "@catalyst/actions-github/internal";
import { createCatalyst } from "../catalyst.js";
import { hasOrigin } from "../git/checkout.js";
import { SharedRuns } from "../git/shared-runs.js";
import type { InputFlags } from "../project/inputs.js";
import { reader } from "../project/open.js";
import { stdout } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";
import { GitHubEvent } from "../trigger/event.js";
import { EXPECTED, type Job } from "../trigger/job.js";
import { Ledger } from "../trigger/ledger.js";
import { answerByComment, resumeWaiting } from "../trigger/resume.js";
import { findMatches, startMatches } from "../trigger/start.js";
import { guardLoader, isOurOwn, requireDefaultBranch } from "../trigger/trust.js";

export async function trigger(flags: SessionFlags & InputFlags & { pausedOk?: boolean }): Promise<number> {
  const event = GitHubEvent.read(process.env);
  // None of the project's code is loaded until the checkout is known to be trusted.
  const untrusted = await reader();
  const { root: cwd, host } = untrusted;
  const context = {
    cwd,
    env: host.env,
    spawn: host.spawn,
    signal: new AbortController().signal,
    secrets: { add() {} },
    logger: { warning: console.error },
  };
  let opened: Promise<Repository> | undefined;
  const repository = (): Promise<Repository> => {
    opened ??= openRepository(context, event.text("repository.full_name"));
    return opened;
  };
  const inGit = await hasOrigin(untrusted);
  const trusted =
    inGit &&
    (await requireDefaultBranch(
      untrusted,
      event.text("repository.default_branch") ?? (await defaultBranchOf(await repository())),
    ));

  const catalyst = await createCatalyst();
  const ledger = new Ledger(catalyst, inGit ? await SharedRuns.open(catalyst) : undefined);
  const job: Job = {
    catalyst,
    event,
    ledger,
    inGit,
    repository,
    terminal: new Terminal(catalyst, flags),
    runs: [],
    refused: [],
  };
  const own = await isOurOwn(event, repository);
  const { word, rest = "" } = event.command ?? {};
  const answers = word === "approve" || word === "reject";
  const matches = own || answers ? [] : await findMatches(job);
  if (trusted) guardLoader(catalyst, trusted);
  if (!answers) await resumeWaiting(job);
  else if (!own && event.text("action") === "created") await answerByComment(job, word, rest);
  await startMatches(job, matches, flags);

  const { runs, refused } = job;
  if (flags.json) stdout.json({ runs, refused });
  else if (runs.length + refused.length === 0)
    stdout.line(own ? "Catalyst caused this event, so it starts nothing." : "No playbook or run is for this event.");
  if (job.terminal.interrupted) return job.terminal.interrupted;
  if (refused.some(({ code }) => !EXPECTED.includes(code))) return runs.length > 0 ? 1 : 2;
  return runs.some(({ error }) => error)
    ? 1
    : !flags.pausedOk && runs.some(({ status }) => status === "paused")
      ? 3
      : 0;
}

async function defaultBranchOf({ api, path }: Repository): Promise<string> {
  return (await api.get<{ default_branch: string }>(path)).default_branch;
}
