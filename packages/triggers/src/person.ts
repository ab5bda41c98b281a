import { CatalystError, type LoadedPlaybook, type ProjectPlaybooks, type Runs, wrapRuns } from "@catalyst/definition";
import { pathInProject } from "@catalyst/definition/kit";
import { executeIfAllowed, type RepositoryAccess } from "./permission.js";
import { reviewersAt } from "./reviewers.js";
import type { TriggerSettings } from "./settings.js";

export interface Team {
  root: string;
  playbooks: ProjectPlaybooks;
  /** Is asked each time, so that a role which has been taken away counts no longer. */
  settings(): Promise<TriggerSettings>;
  isInTeam: RepositoryAccess["isInTeam"];
}

/**
 * The runs as one person, who is known to be that login, may use them. Answers carry the name and keep to
 * `reviewers.required`. Starting, resuming and cancelling keep to `triggers.allow`.
 */
export function runsAs(runs: Runs, login: string, { root, playbooks, settings, isInTeam }: Team): Runs {
  // Being known stands for permission on the repository.
  const access: RepositoryAccess = { fullName: "this project", permits: async () => true, isInTeam };
  const ifAmong = async <T>(allowed: string[] | undefined, work: () => Promise<T>): Promise<T> =>
    executeIfAllowed(access, login, { allowed, roles: (await settings()).roles }, work);

  /** The settings may know a playbook by its file, or by the name within. */
  async function startersOf(name: string, file: string | undefined): Promise<string[] | undefined> {
    const allow = new Map(Object.entries((await settings()).triggers?.allow ?? {}));
    const listed = playbooks.list().find(({ path }) => pathInProject(root, path) === file)?.name;
    return allow.get(listed ?? name) ?? allow.get(name);
  }

  async function asStarter<T>(runId: string, work: () => Promise<T>): Promise<T> {
    const { playbookName, file } = await runs.report(runId, { values: false });
    return ifAmong(await startersOf(playbookName, file), work);
  }

  return wrapRuns(runs, {
    async run(source, inputs, options = {}) {
      refuseAutonomous(options);
      const loaded =
        typeof source === "string"
          ? await playbooks.load(source)
          : (("playbook" in source ? source : { playbook: source }) as LoadedPlaybook);
      // With `from`, the new run stands on the earlier one's approvals, which only their reviewers may use again.
      const earlier =
        options.rerun?.from === undefined ? undefined : await runs.report(options.rerun.runId, { values: false });
      for (const { path, answers } of earlier?.steps ?? [])
        if (earlier && answers.length > 0) await ifAmong(reviewersAt(earlier, path), async () => {});
      const labels = { ...options.labels, by: login };
      return ifAmong(await startersOf(loaded.playbook.name, loaded.file), () =>
        runs.run(loaded, inputs, { ...options, labels }),
      );
    },
    async answer(runId, options) {
      refuseAutonomous(options);
      const report = await runs.report(runId, { values: false });
      // Only a whole path says whose question it is. The engine would also take a name.
      const [wait, other] = report.waits.filter(({ step }) => step === (options.step ?? step));
      if (!wait || other)
        throw new CatalystError("Name one step that waits, by its path.", "NotWaiting", "Look at the run again.");
      // Approving a step whose outcome is unknown settles it, as a resume does.
      const answer = (): ReturnType<Runs["answer"]> => runs.answer(runId, { ...options, step: wait.step, by: login });
      return wait.kind === "outcome-unknown"
        ? asStarter(runId, answer)
        : ifAmong(reviewersAt(report, wait.step), answer);
    },
    async resume(runId, options = {}) {
      refuseAutonomous(options);
      return asStarter(runId, () => runs.resume(runId, { ...options, by: login }));
    },
    cancel: (runId, options) => asStarter(runId, () => runs.cancel(runId, options)),
  });
}

function refuseAutonomous({ executionMode }: { executionMode?: string }): void {
  if (executionMode !== "autonomous") return;
  const message = "An autonomous run would pass its checkpoints without their reviewers.";
  throw new CatalystError(message, "NotAllowed", "Leave that out, and answer them.");
}
