import { dirname } from "node:path";
import { type ExecutionResult, isCatalystError, type Runs, wrapRuns } from "@catalyst/definition";
import type { GitHubHooks } from "@catalyst/serve";
import {
  GitHubEvent,
  handleGitHubEvent,
  isExpected,
  Ledger,
  type PlaybookGuard,
  requireTrustedCheckout,
} from "@catalyst/triggers";
import type { Catalyst } from "./catalyst.js";
import { gitHubFor } from "./github.js";
import { recordsOf } from "./records.js";
import { settingsNow } from "./settings-now.js";

type Log = (message: string) => void;

/** Acts on an event as `catalyst trigger` does, but keeps its runs here: unlike a CI job, a server outlives them. */
export function handlerOf(catalyst: Catalyst, log: Log): GitHubHooks["handle"] {
  const { root, loader: playbooks, workspace, store } = catalyst;
  const starting = new Set<string>();

  /** A run that would be shared gets just the worktree. */
  function unshared(runs: Runs): Runs {
    const start: Runs["run"] = async (playbook, inputs, { share: worktree, runId = "", ...options } = {}) => {
      const isFirst = !starting.has(runId);
      starting.add(runId);
      try {
        // A server that died while it set the worktree up has left that behind, with no run.
        if (isFirst && worktree && !(await runs.status(runId).catch(unlessNotFound)))
          await workspace.removeWorktree(runId);
        return await runs.run(playbook, inputs, { ...options, runId, worktree });
      } finally {
        if (isFirst) starting.delete(runId);
      }
    };
    return wrapRuns(runs, {
      run: start,
      resume: (runId, options) => runs.resume(runId, { ...options, share: undefined }),
      answer: (runId, options) => runs.answer(runId, { ...options, share: undefined }),
      cancel: (runId, options) => runs.cancel(runId, { ...options, share: undefined }),
    });
  }

  return async ({ name, id, file }, runs, signal) => {
    const event = GitHubEvent.read({ GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: file, GITHUB_RUN_ID: id });
    const folder = dirname((await recordsOf(root, store)("events")).pathOf("ledger"));
    const { refused } = await handleGitHubEvent(event, gitHubFor(catalyst, event.text("repository.full_name"), log), {
      ...{ runs: unshared(runs), playbooks, signal },
      settings: await settingsNow(root),
      ledger: Ledger.inFolder(folder).afterwards(),
      workspace: { ...workspace, sharedRuns: async () => [] },
      shareNewRuns: catalyst.runsOn === "local" && (await workspace.hasOrigin()),
      evaluate: (authored, variables) => catalyst.evaluate(authored, variables),
      onWarning: log,
      onRefusal: (subject, { code, message }) => log(`${subject}: ${code}: ${message}`),
    });
    return refused.filter((refusal) => !isExpected(refusal));
  };
}

function unlessNotFound(error: unknown): ExecutionResult | undefined {
  if (isCatalystError(error) && error.code === "RunNotFound") return undefined;
  throw error;
}

/** The server's own checkout is its operator's. A run's worktree may be on the branch of anybody's pull request. */
export function guardOfWorktrees(catalyst: Catalyst, log: Log): PlaybookGuard {
  const { root, workspace } = catalyst;
  const ofWorktrees = {
    isWithin: async () => true,
    changedFrom: async (branch: string, folder: string) =>
      folder === root ? [] : workspace.changedFrom(branch, folder),
  };
  return async (reference, folder) => {
    if (folder === root) return;
    const github = gitHubFor(catalyst, undefined, log);
    // With no event to name the default branch, GitHub is asked for it.
    const guard = await requireTrustedCheckout({ text: () => undefined }, { root, workspace: ofWorktrees, github });
    await guard(reference, folder);
  };
}
