import { readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { expect, test } from "vitest";
import { Checkout } from "../../src/snapshots/checkout.js";
import { addSubmodule, filesIn, gitStateOf, repository } from "./fixture.js";

test("a checkout is found from any folder in it, and there is none outside git or without git", async () => {
  const { host, root, base, sh } = await repository();
  symlinkSync(root, join(base, "link"));
  sh("git init -q $'two\\nlines'; mkdir -p ../other/.git");
  const topOf = async (folder, by = host) => (await Checkout.around(by, folder))?.top;
  expect(await topOf(join(base, "link/not/yet"))).toBe(root);
  expect(await topOf(join(root, "two\nlines"))).toBe(join(root, "two\nlines"));
  for (const folder of [base, join(base, "other"), join(root, ".git")]) expect(await topOf(folder)).toBeUndefined();
  const distrusting = createNodeHost({ root, env: { ...host.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
  expect(await topOf(root, distrusting)).toBeUndefined();
  expect(await topOf(root, createNodeHost({ root, env: { PATH: base } }))).toBeUndefined();
});

test("a snapshot has tracked and untracked files, and no ignored ones, runs or .env files", async () => {
  const { checkout, write, git, sh, namesIn } = await repository({ "kept.log": "", "prod.env": "", gone: "" });
  const names = [
    ".env",
    "a/.env.local",
    ".env.example",
    ".env.d/x",
    "b.log",
    "new",
    "a/.xe/runs/r",
    ".xe/worktrees/w/f",
  ];
  write({ ".gitignore": "*.log\n", ...Object.fromEntries(names.map((name) => [name, "x"])) });
  sh("rm gone; mkfifo pipe");
  const snapshot = await checkout.take("r");
  expect(namesIn(snapshot.tree)).toEqual([".env.d/x", ".env.example", ".gitignore", "kept.log", "new"]);
  expect(snapshot).toMatchObject({ head: git("rev-parse", "HEAD"), branch: "main" });

  write({ ".gitignore": "*.log\nnew\n" });
  git("rm", "--cached", "kept.log");
  git("checkout", "--detach");
  const next = await checkout.take("r");
  expect([namesIn(next.tree), next.branch]).toEqual([[".env.d/x", ".env.example", ".gitignore"], null]);
});

test("rewriting .gitignore neither exposes what was ignored nor hides what was there", async () => {
  const { checkout, write, read, root } = await repository({ ".gitignore": "*.key\ncache/\n" });
  write({ "keys/a.key": "secret", "cache/x": "", "notes.md": "mine" });
  const before = await checkout.take("r");
  write({ ".gitignore": "*.md\n", "cache/y": "", "keys/new.ts": "", "notes.md": "edited" });
  const after = await checkout.take("r", { since: before });
  expect((await checkout.changes(before.tree, after.tree)).map(({ path, status }) => `${status} ${path}`)).toEqual([
    "modified .gitignore",
    "added keys/new.ts",
    "modified notes.md",
  ]);
  expect((await checkout.take("r", { since: after })).tree).toBe(after.tree);
  await checkout.putFiles(after.tree, before.tree);
  expect(Object.keys(filesIn(root)).sort()).toEqual([".gitignore", "cache/x", "cache/y", "keys/a.key", "notes.md"]);
  expect(read("notes.md")).toBe("mine");
});

test("submodules and clones are plain folders in a snapshot, each under its own ignore rules", async () => {
  const { checkout, root, base, write, sh, namesIn } = await repository({ ".gitignore": "*.txt\n" });
  addSubmodule(root, base, "lib", { "lib.txt": "one\n", ".gitignore": "out\n" });
  addSubmodule(root, base, "unfilled", { u: "" });
  sh("git submodule deinit -f unfilled; git init -q clone; git init -q clone/inner");
  write({ "lib/new.txt": "", "lib/out": "", "lib/.env": "", "clone/inner/c": "", "unfilled/stray": "" });
  const [before, files] = [await checkout.take("r"), filesIn(root)];
  expect(namesIn(before.tree).filter((name) => name.includes("/"))).toEqual([
    "clone/inner/c",
    "lib/.gitignore",
    "lib/lib.txt",
    "lib/new.txt",
    "unfilled/stray",
  ]);
  sh("echo two > lib/lib.txt; rm lib/.gitignore clone/inner/c");
  await checkout.putFiles((await checkout.take("r", { since: before })).tree, before.tree);
  expect(filesIn(root)).toEqual(files);
});

test("bytes and modes come back whatever the filters and settings say, and no hook runs", async () => {
  const { checkout, root, base, write, sh } = await repository({ "run.sh": "" });
  write({
    ".gitattributes": "*.big filter=lfs\n*.txt text eol=crlf ident\n*.u working-tree-encoding=UTF-16\n",
    "a.big": "large",
    "mixed.txt": "a\r\nb\n$Id: x $\n",
    plain: "a\r\nb\r\n",
    "not.u": "x",
  });
  sh(`printf '#!/bin/sh\\ntouch ${base}/ran; exit 1\\n' > ../hook; chmod +x ../hook run.sh; ln -s plain link
    for hook in reference-transaction post-index-change; do cp ../hook .git/hooks/$hook; done
    for scope in --global --local; do
      for setting in core.autocrlf=true core.fileMode=false core.symlinks=false core.safecrlf=true core.ignoreStat=true \\
        core.splitIndex=true core.fsmonitor=${base}/hook filter.lfs.clean=${base}/hook filter.lfs.required=true
      do git config $scope \${setting%=*} \${setting#*=}; done
    done`);
  const [before, files] = [await checkout.take("r"), filesIn(root)];
  sh("rm a.big mixed.txt not.u link; chmod -x run.sh; printf 'a\\nb\\n' > plain");
  await checkout.putFiles((await checkout.take("r")).tree, before.tree);
  expect(filesIn(root)).toEqual(files);
  expect(readdirSync(base)).not.toContain("ran");
});

test("an index that is staged, in conflict or told to look away is neither believed nor touched", async () => {
  const { checkout, root, git, sh } = await repository({ clash: "0", assumed: "0", staged: "0", "far/away": "0" });
  sh(`git checkout -qb side; echo 1 > clash; git commit -qam Side; git checkout -q main; echo 2 > clash; git commit -qam Main
    echo s > staged; git stash -q; git sparse-checkout set --sparse-index near; ! git merge side
    git update-index --assume-unchanged assumed; echo 1 > assumed; echo 1 > staged; git add staged; echo 2 > staged
    touch .git/index.lock`);
  const [state, files] = [gitStateOf(root), filesIn(root)];
  const before = await checkout.take("r");
  expect(git("ls-tree", "-r", "--name-only", before.tree).split("\n")).toEqual(["assumed", "clash", "staged"]);
  sh("rm assumed clash staged");
  await checkout.putFiles((await checkout.take("r")).tree, before.tree);
  expect([gitStateOf(root), filesIn(root)]).toEqual([state, files]);
});

test.each(["sha1", "sha256"])("a %s repository with no commit has snapshots", async (format) => {
  const { checkout, write, read } = await repository(undefined, `--object-format=${format}`);
  const empty = await checkout.take("r");
  expect(empty).toMatchObject({ head: null, branch: "main" });
  write({ a: "one" });
  const one = await checkout.take("r");
  write({ a: "two" });
  await checkout.putFiles((await checkout.take("r")).tree, one.tree);
  expect([read("a"), await checkout.has(empty.tree), await checkout.has("0".repeat(40))]).toEqual(["one", true, false]);
});

test("a stale lock, a broken index and collected objects do not stop the next snapshot, nor do overlapping calls", async () => {
  const { checkout, root, git, write, sh } = await repository({ a: "1" });
  write({ b: "only in the snapshot" });
  sh("touch -d '1 hour ago' a b");
  const { tree } = await checkout.take("r");
  const ref = git("for-each-ref", "--format=%(refname)", "refs/catalyst");
  git("update-ref", "-d", ref);
  git("gc", "--prune=now");
  expect(await checkout.has(tree)).toBe(false);
  write({ [`.git/${ref}.lock`]: "" });
  expect((await checkout.take("r")).tree).toBe(tree);
  rmSync(join(root, `.git/${ref}.lock`));
  git("gc", "--prune=now");
  expect(git("show", `${tree}:b`)).toBe("only in the snapshot");

  writeFileSync(join(root, ".git/catalyst-snapshots/index"), "not an index");
  const all = await Promise.all(Array.from({ length: 8 }, () => checkout.take("other")));
  expect(new Set(all.map((snapshot) => snapshot.tree))).toEqual(new Set([tree]));
  expect(readdirSync(join(root, ".git/catalyst-snapshots"))).toEqual(["git", "index"]);
});
