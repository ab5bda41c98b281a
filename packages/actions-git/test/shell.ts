import { spawnSync } from "node:child_process";
import { setUp } from "./project.js";

/** What the cases' scripts may call. Each begins in the checkout, with `$BASE/acme/app.git` as its origin. */
const FUNCTIONS = String.raw`
save() { git add -A; git commit -qm "$1"; }
hook() { local file; file=$(git rev-parse --git-path "hooks/$1"); printf '#!/bin/sh\n%s\n' "$2" > "$file"; chmod +x "$file"; }
elsewhere() { (cd "$BASE/other"; git pull -q; eval "$1"); }
library() { git init -qb main "$BASE/$1"; (cd "$BASE/$1"; echo 1 > lib.txt; save One); }
submodule() { library lib; git submodule -q add "$BASE/lib" lib; save Library; }
shallow() { cd "$BASE"; rm -rf project; git clone -q --depth 1 "$@" "file://$BASE/acme/app.git" project; cd project; }
`;

/** `setUp`, with bash to prepare and look at the repositories. */
export function withShell() {
  const project = setUp();
  const who = { NAME: "Test", EMAIL: "test@example.com" };
  const identity = Object.entries(who).flatMap(([key, value]) =>
    ["AUTHOR", "COMMITTER"].map((role) => [`GIT_${role}_${key}`, value]),
  );
  const env = { ...project.env, ...Object.fromEntries(identity), BASE: project.base };
  const attempt = (script: string) =>
    // Bash's own pipe, since a hook cannot open Node's as /dev/stderr.
    spawnSync("bash", ["--norc", "-c", `${FUNCTIONS}set -o pipefail; (set -e\n${script}\n) 2>&1 | cat`], {
      cwd: project.root,
      env,
      encoding: "latin1",
    });
  const sh = (script: string) => {
    const { status, stdout } = attempt(script);
    if (status !== 0) throw new Error(`${script}\n${stdout}`);
    return stdout.replaceAll(project.base, "BASE");
  };
  return { ...project, sh, succeeds: (script: string) => attempt(script).status === 0 };
}
