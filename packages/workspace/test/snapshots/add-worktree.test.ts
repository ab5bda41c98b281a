import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { commit, git } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { Checkout } from "../../src/snapshots/checkout.js";
import { addSubmodule, filesIn, repository } from "./fixture.js";

const warn = (message: string) => expect.unreachable(message);

test("worktrees made at once have the files as they are, with submodules, and leave no trace", async () => {
  const app = await repository({ a: "1", gone: "1", ".gitignore": "out\n", ".env.test": "tracked" });
  const { checkout, root, base, sh } = app;
  addSubmodule(root, base, "lib", { l: "1" });
  addSubmodule(root, base, "unfilled", { u: "1" });
  sh("git submodule deinit -f unfilled; echo 2 > a; rm gone; echo 2 > lib/l; touch new lib/new");
  const [snapshot, files, status] = [await checkout.take("r"), filesIn(root), app.git("status", "-s")];
  sh("touch out .env");
  const folders = [1, 2, 3, 4].map((n) => join(root, `.xe/worktrees/r${n}/w`));
  for (const worktree of await Promise.all(folders.map((folder) => checkout.addWorktree(folder, snapshot, { warn })))) {
    expect(filesIn(worktree.top)).toEqual(files);
    expect(git(worktree.top, "status", "-s")).toBe(status);
    expect(await worktree.take("r", { since: snapshot })).toEqual({ ...snapshot, branch: null });
    expect([await worktree.isClean(), await worktree.unsavedCommits(snapshot)]).toEqual([false, false]);
  }
  sh("rm .env");
  expect(app.git("status", "-s")).toBe(status);
  await Promise.all(folders.map((folder) => checkout.removeWorktree(folder)));
  expect([readdirSync(join(root, ".git/worktrees")), readdirSync(join(root, ".xe/worktrees/r1"))]).toEqual([[], []]);
});

test("commits are unsaved until a branch has them, and the branch outlives the worktree", async () => {
  const { checkout, root, base, sh } = await repository({ a: "1" });
  addSubmodule(root, base, "lib", { l: "1" });
  const [snapshot, folder] = [await checkout.take("r"), join(root, ".xe/worktrees/w")];
  const worktree = await checkout.addWorktree(folder, snapshot, { warn });
  commit(folder, { a: "2" });
  expect([await worktree.isClean(), await worktree.unsavedCommits(snapshot)]).toEqual([true, true]);
  git(folder, "switch", "-c", "work");
  expect(await worktree.unsavedCommits(snapshot)).toBe(false);
  git(folder, "init", "clone");
  expect(await worktree.unsavedCommits(snapshot)).toBe(false);
  commit(join(folder, "clone"), { c: "1" });
  expect(await worktree.unsavedCommits(snapshot)).toBe(true);
  sh("rm -rf clone", folder);
  commit(join(folder, "lib"), { l: "2" });
  expect(await worktree.unsavedCommits(snapshot)).toBe(true);

  sh("mkdir ro; touch ro/f; chmod 500 ro; git worktree lock .; rm .git", folder);
  await checkout.removeWorktree(folder);
  await checkout.removeWorktree(folder);
  expect([existsSync(folder), git(root, "show", "work:a")]).toEqual([false, "2"]);
  expect(git(root, "worktree", "list").split("\n")).toHaveLength(1);
  for (const other of [root, base, join(root, "lib")])
    await expect(checkout.removeWorktree(other)).rejects.toMatchObject({ code: "NotAWorktree" });
});

test("a repository with no commit gets a worktree, which is made afresh if it is there", async () => {
  const { checkout, root, write, sh } = await repository();
  write({ a: "1" });
  const [snapshot, folder] = [await checkout.take("r"), join(root, ".xe/worktrees/w")];
  await checkout.addWorktree(folder, snapshot, { warn });
  sh("touch stray", folder);
  const worktree = await checkout.addWorktree(folder, snapshot, { warn });
  expect([filesIn(folder), (await worktree.take("r")).head]).toEqual([{ a: "file 1" }, null]);
  expect([await worktree.unsavedCommits(snapshot), git(root, "log", "--all")]).toEqual([false, ""]);
});

test("a shallow, sparse clone with a filter and a failing hook gets a worktree with the same bytes", async () => {
  const { root, base, host, sh } = await repository({
    "far/a": "",
    "near/a": "1\n",
    ".gitattributes": "*.big filter=rot\n",
  });
  commit(root, { "a.big": "fznyy\n" });
  const clone = join(base, "clone");
  sh(`for way in clean smudge; do git config --global filter.rot.$way 'tr a-z n-za-m'; done
    git clone -q --depth=1 --sparse file://${root} ${clone}; cd ${clone}; git sparse-checkout set near
    git config core.autocrlf true; printf 'exit 1' > .git/hooks/post-checkout; chmod +x .git/hooks/post-checkout`);
  const checkout = await Checkout.around(host, clone);
  const worktree = await checkout.addWorktree(join(root, ".xe/worktrees/w"), await checkout.take("r"), { warn });
  expect(filesIn(worktree.top)).toEqual(filesIn(clone));
  expect([filesIn(clone)["a.big"], existsSync(join(clone, "far"))]).toEqual(["file small\n", false]);
  expect(git(worktree.top, "ls-files", "-t", "far")).toBe("S far/a");
  expect(sh("git diff --name-only HEAD", worktree.top)).toBe("");
});

test("a new worktree gets the ignored files that the settings name, and then its setup", async () => {
  const { checkout, root, write, sh } = await repository({ ".gitignore": "deps\n*.local\n" });
  write({ ".env": "A=1", "deps/x/i.js": "js", "deps/big": "", "a/b.local": "b", "c.local": "c" });
  sh("ln -s x/i.js deps/bin");
  const [snapshot, folder] = [await checkout.take("r"), join(root, ".xe/worktrees/w")];
  const settings = {
    copy: [".env", "deps/", "!deps/big", "a/*.local", "absent"],
    setup: "cat .env deps/bin > made.local",
  };
  await checkout.addWorktree(folder, snapshot, { settings, warn });
  expect(filesIn(folder)).toEqual({
    ".gitignore": "file deps\n*.local\n",
    ".env": "file A=1",
    "deps/x/i.js": "file js",
    "deps/bin": "link x/i.js",
    "a/b.local": "file b",
    "made.local": "file A=1js",
  });
  const setup = "echo no $((6 * 7)) >&2; exit 3";
  await expect(checkout.addWorktree(folder, snapshot, { settings: { setup }, warn })).rejects.toMatchObject({
    code: "WorktreeSetupFailed",
    message: `The setup of a new worktree, "${setup}", failed with exit code 3.\nno 42`,
  });
});
