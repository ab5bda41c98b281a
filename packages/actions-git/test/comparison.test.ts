import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withShell } from "./shell.js";

/** All that a command may have changed, here and on the remote. Commits are told by their messages and files. */
const STATE = `
export GIT_OPTIONAL_LOCKS=0
show() {
  git branch --show-current
  git for-each-ref --format='%(refname) %(objecttype) %(upstream) %(contents)' refs/heads refs/tags
  for ref in $(git for-each-ref --format='%(refname)' refs/heads refs/tags); do
    git log --topo-order --format=%B --name-status --no-renames "$ref" --
  done
}
for folder in . copy; do
  [ -e $folder/.git ] || continue
  (cd $folder; show; git status --porcelain -uall; git ls-files --stage | grep -v -e ^160000 -e .gitmodules || :; ls "$(git rev-parse --git-dir)" | grep MERGE_HEAD || :)
done
find . -name .git -prune -o -type f -exec cksum {} + | grep -v .gitmodules | sort
cd "$BASE/acme/app.git"; show`;

const COMMIT = "git add -A; git commit -qm M";
const NEWER_LIBRARY = `submodule; git checkout -qb next; (cd lib; echo 2 > lib.txt; save Two); save Newer
  git checkout -q main; git submodule -q update`;
const commitOf = (...paths: string[]) => ({ message: "M", ...(paths.length > 0 && { paths }) });
const clone = { repository: "acme/app", path: "copy" };
const CLONE = 'git clone -q --recurse-submodules "file://$BASE/acme/app.git" copy';

type Case = [what: string, setup: string, action: string, config: object, command: string];

// biome-ignore format: one case to a line
const CHANGES: Case[] = [
  ["new, changed and deleted files", "echo a > a; echo b > b; save A; echo c > c; echo x > a; rm b", "git-commit", commitOf(), COMMIT],
  ["a staged rename", "git mv README.md NEW.md", "git-commit", commitOf(), COMMIT],
  ["both paths of a rename", "git mv README.md NEW.md; echo x > x", "git-commit", commitOf("README.md", "NEW.md"), "git commit -qm M README.md NEW.md"],
  ["a path that is absent", "echo a > a; echo b > b", "git-commit", commitOf("a", "gone"), "git add a; git commit -qm M a"],
  ["an empty folder among the paths", "echo a > a; mkdir empty", "git-commit", commitOf("a", "empty"), "git add a empty; git commit -qm M a"],
  ["a pattern", "mkdir -p docs/in; touch docs/{a.md,b.txt,in/c.md} d.md", "git-commit", commitOf("docs/*.md"), "git add 'docs/*.md'; git commit -qm M"],
  ["a pattern that matches a deleted file", "rm README.md; touch a", "git-commit", commitOf("*.md", "*.none"), "git commit -qm M '*.md'"],
  ["an exclusion", "touch a.md b.lock", "git-commit", commitOf(".", ":!*.lock"), "git add . ':!*.lock'; git commit -qm M"],
  ["a name with brackets", "touch '[id].ts' i.ts", "git-commit", commitOf("[id].ts"), "git --literal-pathspecs add '[id].ts'; git commit -qm M"],
  ["paths beside other staged work", "touch a b; git add b", "git-commit", commitOf("a"), "git add a; git commit -qm M a"],
  ["an ignored path", "echo dist > .gitignore; mkdir dist; touch dist/a", "git-commit", commitOf("dist"), "git add dist"],
  ["an ignored file that was added by force", "echo a > .gitignore; touch a; git add -f a", "git-commit", commitOf("a"), "git commit -qm M a"],
  ["a binary and a Latin-1 file", String.raw`printf '\0\1' > bin; printf 'caf\351\n' > latin`, "git-commit", commitOf(), COMMIT],
  ["a name that is not UTF-8", String.raw`touch $'caf\351'`, "git-commit", commitOf(), COMMIT],
  ["a mode and a link", "chmod +x README.md; ln -s nowhere link", "git-commit", commitOf(), COMMIT],
  ["line ends and a filter", String.raw`git config filter.up.clean 'tr a-z A-Z'; echo '*.txt text filter=up' > .gitattributes; printf 'a\r\n' > a.txt`, "git-commit", commitOf(), COMMIT],
  ["a hook that writes to /dev/stderr", "touch a; hook pre-commit 'echo x > /dev/stderr && echo y | tee /dev/stdout'", "git-commit", commitOf(), COMMIT],
  ["a hook that refuses in Latin-1", String.raw`touch a; hook pre-commit "printf 'caf\351'; exit 1"`, "git-commit", commitOf(), COMMIT],
  ["hooks that add a file and a line", `touch a; hook pre-commit 'touch b; git add b'; hook commit-msg 'echo Trailer >> $1'`, "git-commit", commitOf(), COMMIT],
  ["a merge that changes no file", "git checkout -qb side; touch a; save A; git checkout -q main; git merge -q -s ours --no-commit side", "git-commit", commitOf(), COMMIT],
  ["a submodule that has moved", "submodule; cd lib; echo 2 > lib.txt; save Two", "git-commit", commitOf(), COMMIT],
  ["a path within a submodule", "submodule; echo 2 > lib/lib.txt", "git-commit", commitOf("lib/lib.txt"), "git add lib/lib.txt"],
  ["a nested clone", 'library lib; git clone -q "$BASE/lib" nested', "git-commit", commitOf(), COMMIT],
  ["a sparse checkout", "mkdir a b; touch a/1 b/1; save A; git sparse-checkout set a; echo x > a/1", "git-commit", commitOf(), COMMIT],
  ["a first commit", "rm -rf .git; git init -qb main", "git-commit", commitOf(), COMMIT],
  ["a shallow clone", "touch a; save A; git push -q; shallow; touch b", "git-commit", { message: "M", push: true }, `${COMMIT}; git push -q`],
  ["a new branch with uncommitted work", "touch a; echo x > README.md", "git-branch", { name: "x" }, "git switch -qc x"],
  ["a branch that only the remote has", "elsewhere 'git checkout -qb x; touch a; save A; git push -q origin x'", "git-branch", { name: "x" }, "git fetch -q; git switch -q x"],
  ["a switch that would overwrite work", "git checkout -qb x; echo x > README.md; save X; git checkout -q main; echo y > README.md", "git-branch", { name: "x" }, "git switch -q x"],
  ["a start that is stale here", "elsewhere 'touch a; save A; git push -q'", "git-branch", { name: "x", from: "origin/main" }, "git fetch -q; git switch -qc x --no-track origin/main"],
  ["a tag that a shallow clone lacks", "git tag v1; touch a; save A; git push -q origin main v1; shallow", "git-branch", { name: "x", from: "v1" }, "git fetch -q --tags; git switch -qc x v1"],
  ["a branch with a newer submodule", NEWER_LIBRARY, "git-branch", { name: "next" }, "git switch -q --recurse-submodules next"],
  ["a hook after the switch", "hook post-checkout 'echo x > /dev/stderr && touch ran'", "git-branch", { name: "x" }, "git switch -qc x"],
  ["a new branch", "git checkout -qb x; touch a; save A", "git-push", {}, "git push -qu origin x"],
  ["a remote that is ahead", "elsewhere 'touch a; save A; git push -q'; touch b; save B", "git-push", {}, "git push -q"],
  ["a hook that refuses", "touch a; save A; hook pre-push 'exit 1'", "git-push", {}, "git push -q"],
  ["force, after an amend", "git commit -q --amend -m Other", "git-push", { force: true }, "git push -q --force-with-lease"],
  ["force, over commits that were not seen", "elsewhere 'touch a; save A; git push -q'; git commit -q --amend -m Other", "git-push", { force: true }, "git push -q --force-with-lease"],
  ["force, where the branch was deleted", "git checkout -qb x; git push -qu origin x; elsewhere 'git push -q origin :x'", "git-push", { force: true }, "git fetch -qp; git push -q --force-with-lease"],
  ["an annotated tag", ":", "git-tag", { tag: "v1", message: "Notes", push: true }, "git tag -am Notes v1; git push -q origin v1"],
  ["a tag on the remote's newest commit", "elsewhere 'touch a; save A; git push -q'", "git-tag", { tag: "v1", ref: "origin/main" }, "git fetch -q; git tag v1 origin/main"],
  ["a tag that is elsewhere", "git tag v1; touch a; save A", "git-tag", { tag: "v1" }, "git tag v1"],
  ["submodules within submodules", 'library inner; submodule; (cd "$BASE/lib"; git submodule -q add ../inner "in ner"; save In); git submodule -q update --remote; save Up; git push -q', "git-clone", clone, CLONE],
  ["a shallow clone of a tag", "touch a; save A; git tag v1; touch b; save B; git push -q origin main v1", "git-clone", { ...clone, branch: "v1", depth: 1 }, `${CLONE} --depth 1 -b v1`],
  ["a submodule that asks to stay empty", "submodule; git config -f .gitmodules submodule.lib.update none; save No; git push -q", "git-clone", clone, CLONE],
];

test.each(CHANGES)("as git does: %s", async (_what, setup, action, config, command) => {
  const [byGit, byStep] = [withShell(), withShell()];
  for (const { sh } of [byGit, byStep]) sh(setup);
  const expected = byGit.succeeds(command);
  const error = await byStep.run(action, config).then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error?.code, error?.message).toEqual(expected ? undefined : expect.stringMatching(/^Git/));
  expect(byStep.sh(STATE)).toBe(byGit.sh(STATE));
});

const WORKING_TREES: Record<string, string> = {
  "changed, new and deleted files": "echo a > a; save A; rm a; echo b > b; echo x >> README.md",
  "a rename": "git mv README.md NEW.md",
  "a binary file": String.raw`printf '\0a' > bin; save A; printf '\0b\377' > bin; printf '\0' > new`,
  "a Latin-1 file beside others": String.raw`printf 'caf\351\n' > b; save A; printf 'th\351\n' >> b; echo é > a; echo c > c`,
  "a file that becomes Latin-1, and is called text": String.raw`echo '* diff' > .gitattributes; printf '\351' > README.md`,
  "a name that is not UTF-8": String.raw`echo a > $'caf\351 "x"'`,
  "a mode, a link, and a file that becomes one": "echo a > a; save A; chmod +x a; rm README.md; ln -s a README.md",
  "no last line break, and CRLF": String.raw`printf 'a\r\nb' > README.md`,
  "a patch as a file's text": String.raw`printf 'diff --git a/x b/x\n\351\n' > a; echo 'diff --git a/y b/y' > b`,
  "an ignored file that was added by force": "echo a > .gitignore; echo a > a; git add -f a",
  "a file that git is told to pass over": "git update-index --skip-worktree README.md; echo x > README.md; echo a > a",
  "a sparse checkout": "mkdir a b; touch a/1 b/1; save A; git sparse-checkout set a; echo x > a/1",
  "settings that change what git diff prints":
    "git config diff.noprefix true; git config color.ui always; echo x > README.md",
  "a submodule that has moved": "submodule; cd lib; echo 2 > lib.txt; save Two",
};

test.each(Object.entries(WORKING_TREES))("status and diff see what git sees: %s", async (_what, setup) => {
  const { base, sh, run } = withShell();
  sh(setup);
  const [status, diff] = [await run("git-status"), await run("git-diff")];
  const listed = sh("git status --porcelain --no-renames -uall | cut -c4-");
  expect(status.files.map(({ path }) => `${path}\n`).join("")).toBe(listed);
  const counts = diff.files.map(
    ({ path, additions, deletions }) => `${additions ?? "-"}\t${deletions ?? "-"}\t${path}\n`,
  );
  expect(counts.join("")).toBe(sh("git add -A; git diff --cached --no-renames --numstat"));

  writeFileSync(join(base, "patch"), diff.patch);
  const applied =
    'export GIT_INDEX_FILE="$BASE/index"; git read-tree HEAD; git apply --cached --whitespace=nowarn "$BASE/patch"';
  expect(sh(`${applied}; git write-tree`)).toBe(sh("git write-tree"));
});

test("from a folder within, a patch has the paths that were asked for", async () => {
  const { root, sh, run } = withShell();
  sh(String.raw`mkdir in; printf '\351' | tee a in/b in/c in/d`);
  const { patch } = await run("git-diff", { paths: ["b", join(root, "in/d")] }, join(root, "in"));
  expect(patch.match(/^diff.*|^GIT binary/gm)).toEqual(
    ["b", "d"].flatMap((name) => [`diff --git a/in/${name} b/in/${name}`, "GIT binary"]),
  );
});

test("a patch gives back any bytes", async () => {
  const { base, root, sh, run } = withShell();
  const bytes = fc.array(fc.constantFrom(0, 10, 13, 43, 92, 97, 0xc3, 0xa9, 0xe9), { maxLength: 12 });
  const property = fc.asyncProperty(bytes, bytes, async (one, other) => {
    writeFileSync(join(root, "a"), Buffer.from(one));
    writeFileSync(join(root, "b"), Buffer.from([...other, ...Buffer.from(sh("git rev-parse HEAD"))]));
    writeFileSync(join(base, "patch"), (await run("git-diff")).patch);
    const expected = sh("cksum a b");
    expect(sh('git stash -qu; git apply --whitespace=nowarn "$BASE/patch"; save A; cksum a b')).toBe(expected);
  });
  await fc.assert(property, { seed: 11, numRuns: 15 });
});
