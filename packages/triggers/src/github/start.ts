import { CatalystError, type ExecutionResult, type LoadedPlaybook, type PlaybookTrigger } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { executeIfAllowed } from "../permission.js";
import { attempt, type Delivery } from "./delivery.js";
import { isFromFork } from "./trust.js";

export interface Match {
  name: string;
  loaded: LoadedPlaybook;
  trigger: PlaybookTrigger;
}

export async function findMatches({ playbooks, event, onWarning }: Delivery): Promise<Match[]> {
  const matches: Match[] = [];
  for (const { name, path } of playbooks.list()) {
    const loaded = await playbooks
      .load(path)
      .catch((error: unknown) => void onWarning?.(`${name} was left out: ${messageOf(error)}`));
    const trigger = loaded?.playbook.triggers?.find(
      (candidate) => typeof candidate.event === "string" && event.matches(candidate),
    );
    if (loaded && trigger) matches.push({ name, loaded, trigger });
    else if (loaded?.diagnostics?.some(({ severity }) => severity === "error"))
      onWarning?.(`${name} has mistakes, so its triggers may be missed. See "catalyst validate".`);
  }
  return matches;
}

export async function startMatches(delivery: Delivery, matches: Match[]): Promise<void> {
  const { settings, event, github } = delivery;
  const { permission, allow = {}, forks } = settings.triggers ?? {};
  const given = (await delivery.inputs?.(matches.flatMap(({ loaded }) => loaded.playbook.inputs ?? []))) ?? {};
  for (const match of matches) {
    await attempt(delivery, match.name, async () => {
      // A schedule is set by the repository itself, and has no sender.
      if (event.name === "schedule") return start(delivery, match, given);
      const repository = await github.repository();
      const rule = {
        permission,
        allowed: allow[match.name] ?? allow[match.loaded.playbook.name],
        roles: settings.roles,
      };
      return executeIfAllowed(repository, event.text("sender.login") ?? "", rule, async () => {
        if (forks || !(await isFromFork(event, repository))) return start(delivery, match, given);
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
  delivery: Delivery,
  { name, loaded, trigger }: Match,
  given: Record<string, unknown>,
): Promise<ExecutionResult> {
  const { runs, event, ledger, workspace, shareNewRuns, onWarning } = delivery;
  const declared = (values: object): object =>
    Object.fromEntries(
      Object.entries(values).filter(
        ([key, value]) => value !== undefined && loaded.playbook.inputs?.some((input) => input.name === key),
      ),
    );
  const inputs = {
    ...declared({ "pr-number": event.prNumbers[0], "issue-number": event.at("issue.number") }),
    ...(delivery.evaluate(trigger.inputs ?? {}, { event: event.payload }) as object),
    ...declared(given),
  };
  const runId = `${name.replace(/\W+/g, "-").replace(/^-/, "").slice(0, 80)}-${event.key}`;
  const labels = { event: event.name, by: event.text("sender.login") ?? "", thread: String(event.thread ?? "") };
  const result = await ledger.once(runId, () => runs.run(loaded, inputs, { runId, labels, share: shareNewRuns }));
  // Its branch is free again for the next event's run.
  if (shareNewRuns && result.status === "completed")
    await workspace?.removeWorktree(runId).catch((error: unknown) => onWarning?.(messageOf(error)));
  return result;
}
