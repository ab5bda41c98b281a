import {
  type ActionContext,
  CatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { Git, NEEDS_GIT } from "./git.js";
import { Remote } from "./remote.js";

export interface GitTagConfig {
  /** The tag's name. */
  tag: string;
  /** Makes it an annotated tag with this message. */
  message?: string;
  /**
   * The commit to tag.
   * @default "HEAD"
   */
  ref?: string;
  /** Pushes the tag too, or with `delete` deletes it on the remote too. */
  push?: boolean;
  /** @default "origin" */
  remote?: string;
  /** Deletes the tag, if it is there. */
  delete?: boolean;
}

interface Tagged {
  tag: string;
  sha: string | null;
}

/** Tags a commit. A tag that is already on that commit stays, and one on another is never moved. Its value is `{tag, sha}`. */
export class GitTagAction implements PlaybookAction<GitTagConfig> {
  static readonly primaryProperty = "tag";
  static readonly dependencies = NEEDS_GIT;
  static readonly idempotent = true;
  static readonly yields = true;

  async execute(config: GitTagConfig, context: ActionContext): Promise<PlaybookActionResult<Tagged>> {
    const { tag, message, ref = "HEAD", push, remote = "origin" } = config;
    const git = new Git(context);
    const full = `refs/tags/${tag}`;
    if (/^[-+]/.test(tag) || !(await git.isRefName(full))) {
      throw new CatalystError(
        `${JSON.stringify(tag)} cannot be the name of a tag.`,
        "GitInvalidTag",
        "Use letters, digits, dots, dashes and slashes.",
      );
    }
    // Outside a repository this gives git's own word for that, where a question would only say no.
    await git.run(["rev-parse", "--git-dir"]);
    const here = await git.commitOf(full);
    const asked = push || ref.startsWith(`${remote}/`) ? await Remote.require(git, remote) : undefined;
    const there = push ? await asked?.commitOf(full) : undefined;

    if (config.delete) {
      if (there) await git.run(["push", "--quiet", "--", remote, `:${full}`], { shown: true });
      if (here) await git.run(["update-ref", "-d", full]);
      return { value: { tag, sha: here ?? there ?? null } };
    }
    const sha = await (asked && ref.startsWith(`${remote}/`) ? asked.resolve(ref) : git.commitOf(ref));
    if (sha === undefined)
      throw new CatalystError(
        `There is no commit "${ref}" to tag.`,
        "GitUnknownRef",
        "Check `ref`, or make a commit first.",
      );
    for (const [other, where] of [
      [here, ""],
      [there, ` on ${remote}`],
    ]) {
      if (other === undefined || other === sha) continue;
      const said = `The tag "${tag}" is already on the commit ${other.slice(0, 12)}${where}.`;
      throw new CatalystError(said, "GitTagExists", "Choose another name, or delete that tag first.");
    }
    if (!here && there) await asked?.fetchTag(tag);
    else if (!here) {
      // The default clean-up would drop lines that begin with #, such as Markdown headings.
      const annotation = message === undefined ? [] : ["--annotate", "--cleanup=whitespace", "--file=-"];
      await git.run(["tag", ...annotation, "--", tag, sha], { stdin: message, env: await git.identity() });
    }
    if (push && !there) await git.run(["push", "--quiet", "--", remote, `${full}:${full}`], { shown: true });
    return { value: { tag, sha } };
  }
}
