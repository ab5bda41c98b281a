import {
  CatalystError,
  type ExecutionResult,
  isCatalystError,
  type LoadedPlaybook,
  type PlaybookTrigger,
} from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { executeIfAllowed } from "../permission.js";
import { attempt, comment, type Delivery } from "./delivery.js";
import { quoted } from "./status-text.js";
import { isFromFork } from "./trust.js";
import { perform, walk } from "./walk.js";

/** A stranger gets no answer, and a run that exists has a comment of its own. */
const UNTOLD = /NotAllowed$|^(EventSeen|NotWaiting|Run(Claimed|Abandoned|Ended)|GitHub.*)$/;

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
  const { permission, allow = {}, forks, apps } = settings.triggers ?? {};
  const given = (await delivery.inputs?.(matches.flatMap(({ loaded }) => loaded.playbook.inputs ?? []))) ?? {};
  for (const match of matches) {
    const error = await attempt(delivery, match.name, async () => {
      // A schedule is set by the repository itself, and has no sender.
      if (event.name === "schedule") return start(delivery, match, given);
      const repository = await github.repository();
      const rule = {
        permission,
        apps,
        allowed: allow[match.name] ?? allow[match.loaded.playbook.name],
        roles: settings.roles,
      };
      return executeIfAllowed(repository, event.text("sender.login") ?? "", rule, async () => {
        if (forks || match.trigger.forks || !(await isFromFork(event, repository)))
          return start(delivery, match, given);
        throw new CatalystError(
          `Pull request #${event.thread} comes from a fork.`,
          "ForkNotAllowed",
          'Set "triggers.forks" in .xe/config.yaml to allow that.',
        );
      });
    });
    if (error && !UNTOLD.test(error.code) && event.text("sender.login"))
      await comment(
        delivery,
        `Catalyst could not start \`${match.name}\`.\n\n${quoted(`${error.message}\n\n${error.guidance}`)}`,
      );
  }
}

async function start(
  delivery: Delivery,
  { name, loaded, trigger }: Match,
  given: Record<string, unknown>,
): Promise<ExecutionResult> {
  const { runs, event, ledger, shareNewRuns } = delivery;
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
  const begin = (): Promise<ExecutionResult> => runs.run(loaded, inputs, { runId, labels, share: shareNewRuns });
  return ledger
    .once(runId, () => walk(delivery, runId, begin))
    .catch((error: unknown) => {
      const isRerun = isCatalystError(error) && error.code === "EventSeen" && event.job.attempt > 1;
      // A run that this attempt has taken up already, by the note of its event, is not taken up twice.
      if (!isRerun || delivery.results.some((result) => result.runId === runId)) throw error;
      return perform(delivery, { kind: "rerun", runId });
    });
}
