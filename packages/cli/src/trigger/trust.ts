import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { isMarked, type Repository } from "@catalyst/actions-github/internal";
import { CatalystError } from "@catalyst/definition";
import type { Catalyst } from "../catalyst.js";
import { gitOf } from "../git/checkout.js";
import type { GitHubEvent } from "./event.js";

/** Refuses a checkout that has commits which the default branch lacks. Gives that branch's ref. */
export async function requireDefaultBranch(catalyst: Catalyst, branch: string): Promise<string> {
  const git = gitOf(catalyst);
  const tip = await git.fetch("origin", branch);
  if (tip && (await git.isAncestor("HEAD", tip))) return `refs/remotes/origin/${branch}`;
  throw new CatalystError(
    `This checkout has commits that are not on ${branch}, so its playbooks have not been reviewed.`,
    "UntrustedCheckout",
    `Check out ${branch} first. In a workflow, give actions/checkout "ref: ${branch}".`,
  );
}

/** A step may switch to a pull request's branch. From then on, no playbook that the branch changed is loaded. */
export function guardLoader(catalyst: Catalyst, trusted: string): void {
  const { loader, root } = catalyst;
  const load = loader.load.bind(loader);
  loader.load = async (reference, options) => {
    // A listed name is never looked for in the step's working directory.
    const cwd = loader.list().some(({ name }) => name === reference) ? root : resolve(root, options?.cwd ?? ".");
    for (const folder of new Set([root, cwd].filter(existsSync))) {
      const changed =
        (await gitOf(catalyst, folder).ask(["diff", "--name-only", "--no-renames", "-z", `${trusted}...HEAD`]))?.split(
          "\0",
        ) ?? [];
      const named = (file: string): boolean =>
        parse(file).name.toLowerCase() === parse(reference).name.toLowerCase() &&
        /\.(ya?ml|json|[cm]?[jt]s|md)$/i.test(file);
      // In the project's own folder, a name can also be found inside any playbook file.
      const file = changed.find((path) => (folder === root && /(^|\/)\.xe\/playbooks\//.test(path)) || named(path));
      if (file)
        throw new CatalystError(
          `"${reference}" is not loaded, since the branch in ${folder} changes ${file}.`,
          "UntrustedCheckout",
          "Merge that change first.",
        );
    }
    return load(reference, options);
  };
}

/** Whether a step of ours caused the event. With a person's token, the sender cannot tell. */
export async function isOurOwn(event: GitHubEvent, repository: () => Promise<Repository>): Promise<boolean> {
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
