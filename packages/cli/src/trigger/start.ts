import { CatalystError, type LoadedPlaybook, type PlaybookTrigger } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { ExecutionResult } from "@catalyst/engine";
import { inWorktree } from "../git/start.js";
import { removeWorktree } from "../git/worktrees.js";
import { givenInputs, type InputFlags } from "../project/inputs.js";
import { stderr } from "../terminal/io.js";
import { attempt, type Job } from "./job.js";
import { type AccessRule, executeIfAllowed } from "./permission.js";
import { isFromFork } from "./trust.js";

interface TriggerSettings {
  permission?: string;
  allow?: Record<string, string[]>;
  forks?: boolean;
}

export interface Match {
  name: string;
  loaded: LoadedPlaybook;
  trigger: PlaybookTrigger;
}

export async function findMatches({ catalyst: { loader }, event }: Job): Promise<Match[]> {
  const matches: Match[] = [];
  for (const { name, path } of loader.list()) {
    const loaded = await loader
      .load(path)
      .catch((error: unknown) => void stderr.line(`${name} was left out: ${messageOf(error)}`));
    const trigger = loaded?.playbook.triggers?.find(
      (candidate) => typeof candidate.event === "string" && event.matches(candidate),
    );
    if (loaded && trigger) matches.push({ name, loaded, trigger });
    else if (loaded?.diagnostics?.some(({ severity }) => severity === "error"))
      stderr.line(`${name} has mistakes, so its triggers may be missed. See "catalyst validate".`);
  }
  return matches;
}

export async function startMatches(job: Job, matches: Match[], flags: InputFlags): Promise<void> {
  const { catalyst, event } = job;
  const { permission, allow = {}, forks } = (catalyst.config.triggers ?? {}) as TriggerSettings;
  const given = await givenInputs(
    flags,
    matches.flatMap(({ loaded }) => loaded.playbook.inputs ?? []),
  );
  for (const match of matches) {
    await attempt(job, match.name, async () => {
      // A schedule is set by the repository itself, and has no sender.
      if (event.name === "schedule") return start(job, match, given);
      const repository = await job.repository();
      const rule = {
        permission,
        allowed: allow[match.name] ?? allow[match.loaded.playbook.name],
        roles: catalyst.config.roles as AccessRule["roles"],
      };
      return executeIfAllowed(repository, event.text("sender.login") ?? "", rule, async () => {
        if (forks || !(await isFromFork(event, repository))) return start(job, match, given);
        throw new CatalystError(
          `Pull request #${event.thread} comes from a fork.`,
          "ForkNotAllowed",
          'Set "triggers.forks" in .xe/config.yaml to allow that.',
        );
      });
    });
  }
}

async function start(
  job: Job,
  { name, loaded, trigger }: Match,
  given: Record<string, unknown>,
): Promise<ExecutionResult> {
  const { catalyst, event, ledger, terminal } = job;
  const declared = (values: object): object =>
    Object.fromEntries(
      Object.entries(values).filter(
        ([key, value]) => value !== undefined && loaded.playbook.inputs?.some((input) => input.name === key),
      ),
    );
  const inputs = {
    ...declared({ "pr-number": event.prNumbers[0], "issue-number": event.at("issue.number") }),
    ...(catalyst.evaluate(trigger.inputs ?? {}, { event: event.payload }) as object),
    ...declared(given),
  };
  const runId = `${name.replace(/\W+/g, "-").replace(/^-/, "").slice(0, 80)}-${event.key}`;
  const labels = { event: event.name, by: event.text("sender.login") ?? "", thread: String(event.thread ?? "") };
  const run = (place: { runId: string; cwd?: string }): Promise<ExecutionResult> =>
    terminal.walk((options) => catalyst.run(loaded, inputs, { ...options, ...place, labels }));
  const result = await ledger.hold(runId, { fresh: true, once: runId }, () =>
    job.inGit ? inWorktree(catalyst, runId, run) : run({ runId }),
  );
  // Its branch is free again for the next event's run.
  if (job.inGit && result.status === "completed")
    await removeWorktree(catalyst, runId).catch((error: unknown) => stderr.line(messageOf(error)));
  return result;
}
