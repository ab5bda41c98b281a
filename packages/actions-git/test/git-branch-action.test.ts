import { expect, test } from "vitest";
import { withShell } from "./shell.js";

const MERGES = {
  squashed: "git merge -q --squash origin/bump; git commit -qm Merged",
  "squashed, and changed again":
    "git merge -q --squash origin/bump; git commit -qm Merged; sed -i.bak s/two/three/ list; rm list.bak; save Later",
  "squashed onto nearby changes":
    "sed -i.bak s/^5/five/ list; rm list.bak; save Near; git merge -q --squash origin/bump; git commit -qm Merged",
  rebased: "touch other; save Other; git cherry-pick ..origin/bump",
  "merged by a commit": "git merge -q --no-ff -m Merged origin/bump",
};
const AFTERWARDS = {
  kept: ":",
  deleted: "elsewhere 'git push -q origin :bump'",
  "deleted and pruned": "elsewhere 'git push -q origin :bump'; git fetch -qp",
  "kept, and this is a shallow clone": "shallow",
};

/** A project in which the branch `bump` has been pushed with two commits. */
async function pushed() {
  const project = withShell();
  project.sh("seq 9 > list; save List; git push -q");
  await project.run("git-branch", { name: "bump", from: "main" });
  project.sh("sed -i.bak s/2/two/ list; rm list.bak; save First; touch new; save Second");
  await project.run("git-push");
  return project;
}

const cases = Object.keys(MERGES).flatMap((how) => Object.keys(AFTERWARDS).map((then) => [how, then]));

test.each(cases)("a branch that was %s and then %s starts from main again", async (how, then) => {
  const { sh, run, said } = await pushed();
  sh(`elsewhere '${MERGES[how]}; git push -q'; ${AFTERWARDS[then]}`);
  const main = sh("elsewhere 'git rev-parse HEAD'").trim();
  const config = { name: "bump", from: "main" };
  expect(await run("git-branch", config)).toEqual({ branch: "bump", sha: main, created: true });
  expect((await run("git-branch", config)).sha).toBe(main);
  sh("touch next");
  const { sha } = await run("git-commit", { message: "Next" });
  expect((await run("git-branch", config)).sha).toBe(sha);
  await run("git-push");
  expect([sh('git -C "$BASE/acme/app.git" log --format=%s main..bump'), said.warnings]).toEqual(["Next\n", []]);
});

test.each([
  ["is still open", "elsewhere 'echo 10 >> list; save Other; git push -q'"],
  [
    "has a commit since its merge",
    `elsewhere '${MERGES.squashed}; git push -q origin main :bump'; touch more; save More`,
  ],
  ["was merged in part", "elsewhere 'touch other; save Other; git cherry-pick origin/bump~; git push -q'"],
  ["was deleted unmerged", "elsewhere 'git push -q origin :bump'"],
])("a branch that %s keeps its work", async (_what, script) => {
  const { sh, run } = await pushed();
  sh(script);
  const sha = sh("git rev-parse HEAD").trim();
  expect(await run("git-branch", { name: "bump", from: "main" })).toEqual({ branch: "bump", sha, created: false });
});

test("a fresh start never replaces what someone has pushed since", async () => {
  const { sh, run } = await pushed();
  sh(`elsewhere '${MERGES.squashed}; git push -q'`);
  await run("git-branch", { name: "bump", from: "main" });
  sh("elsewhere 'git checkout -q bump; touch theirs; save Theirs; git push -q'; touch ours");
  await expect(run("git-commit", { message: "Ours", push: true })).rejects.toMatchObject({ code: "GitPushRejected" });
});

test("a branch of the remote that only trails main stays where it is", async () => {
  const { sh, run } = withShell();
  const sha = sh("git push -q origin main:stable; git rev-parse HEAD; touch a; save A; git push -q").trim();
  expect(await run("git-branch", { name: "stable", from: "main" })).toEqual({ branch: "stable", sha, created: false });
});

test("a diff finds its base in a shallow clone, and without the remote uses what it has", async () => {
  const { sh, run, said } = await pushed();
  sh("elsewhere 'touch other; save Other; git push -q'; shallow -b bump; git init -q nested");
  const paths = async () => (await run("git-diff", { base: "main" })).files.map(({ path }) => path);
  expect([await paths(), said.warnings]).toEqual([["list", "new"], []]);
  sh('mv "$BASE/acme" "$BASE/gone"');
  expect([await paths(), said.warnings]).toEqual([["list", "new"], [expect.stringContaining("out of date")]]);
});
