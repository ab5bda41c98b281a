import { existsSync } from "node:fs";
import { parse } from "node:path";
import { CatalystError, type Workspace } from "@catalyst/definition";
import type { GitHubEvent } from "./event.js";
import type { GitHub, Repository } from "./github.js";

/** Is asked before a playbook is loaded from `folder`, and throws to refuse. */
export type PlaybookGuard = (reference: string, folder: string) => Promise<void>;

/**
 * Refuses a checkout that has commits which the default branch lacks. A step may still switch to a pull request's
 * branch, so it gives a guard that refuses the playbooks which such a branch changes.
 */
export async function requireTrustedCheckout(
  event: Pick<GitHubEvent, "text">,
  { root, workspace, github }: { root: string; workspace: Pick<Workspace, "isWithin" | "changedFrom">; github: GitHub },
): Promise<PlaybookGuard> {
  const branch = event.text("repository.default_branch") ?? (await defaultBranchOf(await github.repository()));
  if (!(await workspace.isWithin(branch))) {
    throw new CatalystError(
      `This checkout has commits that are not on ${branch}, so its playbooks have not been reviewed.`,
      "UntrustedCheckout",
      `Check out ${branch} first. In a workflow, give actions/checkout "ref: ${branch}".`,
    );
  }
  return async (reference, cwd) => {
    const isNamed = (file: string): boolean =>
      parse(file).name.toLowerCase() === parse(reference).name.toLowerCase() &&
      /\.(ya?ml|json|[cm]?[jt]s|md)$/i.test(file);
    for (const folder of new Set([root, cwd].filter(existsSync))) {
      // In the project's own folder, a name can also be found inside any playbook file.
      const file = (await workspace.changedFrom(branch, folder)).find(
        (path) => (folder === root && /(^|\/)\.xe\/playbooks\//.test(path)) || isNamed(path),
      );
      if (file === undefined) continue;
      const message = `"${reference}" is not loaded, since the branch in ${folder} changes ${file}.`;
      throw new CatalystError(message, "UntrustedCheckout", "Merge that change first.");
    }
  };
}

async function defaultBranchOf({ api, path }: Repository): Promise<string> {
  return (await api.get<{ default_branch: string }>(path)).default_branch;
}

/** Whether a step of ours caused the event. With a person's token, the sender cannot tell. */
export async function isOurOwn(event: GitHubEvent, { isMarked, repository }: GitHub): Promise<boolean> {
  if (event.at("comment")) return isMarked(event.text("comment.body"));
  if (event.text("action") === "opened") return isMarked(event.text("issue.body") ?? event.text("pull_request.body"));
  if (!event.at("review")) return false;
  if (event.text("review.body") || event.text("review.state")?.toLowerCase() !== "commented")
    return isMarked(event.text("review.body"));
  // GitHub wraps a reply in a review that has no body.
  const { api, path } = await repository();
  const comments = await api.list<{ body: string }>(
    `${path}/pulls/${event.thread}/reviews/${Number(event.at("review.id"))}/comments`,
  );
  return comments.length > 0 && comments.every(({ body }) => isMarked(body));
}

export async function isFromFork(event: GitHubEvent, { api, path }: Repository): Promise<boolean> {
  const [number] = event.prNumbers;
  if (number === undefined) return false;
  type Pull = Record<"head" | "base", { repo: { full_name: string } | null }>;
  const { head, base } =
    (event.at("pull_request") as Pull | undefined) ?? (await api.get<Pull>(`${path}/pulls/${number}`));
  return head?.repo?.full_name !== base?.repo?.full_name;
}
