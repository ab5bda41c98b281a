import { CatalystError } from "@catalyst/definition";

/** What git says, the error's code, and what to do about it. */
const FAULTS: [RegExp, string, string][] = [
  [
    /not a git repository/i,
    "GitNotARepository",
    'Worktrees and shared runs need a checkout. Run "git init", and commit.',
  ],
  [
    /non-fast-forward|fetch first|stale info|\[remote rejected\]/,
    "GitPushRejected",
    "Check that you may push to the branch.",
  ],
  [/would be (overwritten|removed)|not uptodate/, "GitUncommittedChanges", "Commit or stash those files."],
  [
    /already (checked out|used by worktree)|checked out at/,
    "GitBranchInUse",
    'Switch that checkout to another branch, or run "catalyst prune".',
  ],
  [
    /Authentication failed|could not read Username|Permission denied \(/,
    "GitAuthenticationFailed",
    "Sign git in, or set GITHUB_TOKEN.",
  ],
  [
    /Could not resolve host|Failed to connect|Connection (reset|refused|timed out)/,
    "GitNetworkError",
    "Check the network, and try again.",
  ],
];

/** The error for a git command that failed, and printed `output`. */
export function gitFault(command: string, cwd: string, output: string): CatalystError {
  const said = output.replace(/^hint:.*\n/gm, "").trim();
  const [, code = "GitCommandFailed", guidance = "Put right what git reports, and try again."] =
    FAULTS.find(([pattern]) => pattern.test(said)) ?? [];
  return new CatalystError(`git ${command} failed in ${cwd}: ${said}`, code, guidance);
}
