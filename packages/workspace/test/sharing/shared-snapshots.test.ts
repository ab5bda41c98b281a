import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { commit, git, publish, tempProject, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { Checkout } from "../../src/snapshots/checkout.js";
import { addSubmodule } from "../snapshots/fixture.js";

const WAITS = "steps: [{ checkpoint: One? }, { checkpoint: Two? }, { checkpoint: Three? }]";

function sharedProject(files = {}) {
  const project = tempProject({}, { GIT_CONFIG_NOSYSTEM: "1", GITHUB_TOKEN: "made-up-token", KEY: "made-up-key" });
  const [bare, other] = [join(project.base, "origin.git"), join(project.base, "other")];
  publish(project.root, bare, {
    ".gitignore": "*.log\n",
    ".xe/playbooks/ask.yaml": `name: ask\n${WAITS}`,
    ".xe/playbooks/keyed.yaml": `name: keyed\nsecrets: [KEY]\n${WAITS}`,
    ...files,
  });
  const worktreeIn = (root: string) => join(root, ".xe/worktrees/one");
  const checkoutIn = (root: string) => Checkout.around(createNodeHost({ root, env: project.env }), worktreeIn(root));
  return {
    ...project,
    bare,
    other,
    worktree: worktreeIn(project.root),
    checkoutIn,
    /** Takes a snapshot of run "one" with these files, which are then cleaned away. */
    async snapshotWith(more) {
      writeFiles(worktreeIn(project.root), more);
      const snapshot = await (await checkoutIn(project.root)).take("one");
      git(worktreeIn(project.root), "clean", "-fdx");
      return snapshot;
    },
    inOtherClone: (...args: string[]) => project.start([...args, "--share"], { cwd: "../other" }).ended,
    onRemote: () =>
      execFileSync("git", ["cat-file", "--batch-all-objects", "--batch"], { cwd: bare, encoding: "latin1" }),
  };
}

test("snapshots go with a shared run, except those with a token, and leave the remote when the run does", async () => {
  const project = sharedProject();
  git(project.base, "clone", "--depth=1", `file://${project.bare}`, "other");
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  const safe = await project.snapshotWith({ "draft.md": "Draft", "picture.png": Buffer.from([0, 255]), "a.log": "" });
  const text = await project.snapshotWith({ ".npmrc": "made-up-token" });
  const wide = await project.snapshotWith({ "wide.txt": Buffer.from("made-up-token", "utf16le") });
  expect((await project.catalyst("approve", "one")).stderr).toContain("Some snapshots of run one are not shared");
  expect(project.onRemote().replaceAll("\0", "")).not.toContain("made-up");

  expect((await project.inOtherClone("approve", "one")).code).toBe(3);
  git(project.other, "gc", "--prune=now");
  const there = await project.checkoutIn(project.other);
  expect(await Promise.all([safe, text, wide].map(({ tree }) => there.has(tree)))).toEqual([true, false, false]);
  expect(git(project.other, "log", "--all", "--format=%s")).not.toContain("Keep tree");
  writeFiles(there.top, { "later.md": "" });
  const later = await there.take("one", { since: safe });
  await project.inOtherClone("cancel", "one");
  await project.catalyst("resume", "one");
  expect(await (await project.checkoutIn(project.root)).has(later.tree)).toBe(true);

  git(project.base, "clone", "--branch", "catalyst/runs", project.bare, "runs");
  const runs = join(project.base, "runs");
  git(runs, "mv", git(runs, "ls-tree", "--name-only", "HEAD", "ended/"), "ended/2001-01-01");
  commit(runs, {});
  git(runs, "push");
  const refs = () => git(project.bare, "for-each-ref", "--format=%(refname)", "refs/catalyst");
  expect(refs()).toBe("refs/catalyst/shared/one");
  await project.catalyst("run", "ask", "--share", "--run-id", "two");
  expect(refs()).not.toContain("refs/catalyst/shared/one");
});

test("a run with secrets shares only the snapshots of what it has committed", async () => {
  const project = sharedProject();
  git(project.base, "clone", project.bare, "other");
  await project.catalyst("run", "keyed", "--share", "--run-id", "one");
  const uncommitted = await project.snapshotWith({ key: "made-up-key" });
  commit(project.worktree, { "work.md": "Done" });
  const committed = await project.snapshotWith({});
  await project.catalyst("approve", "one");
  await project.inOtherClone("approve", "one");
  const there = await project.checkoutIn(project.other);
  expect([await there.has(uncommitted.tree), await there.has(committed.tree)]).toEqual([false, true]);
  expect(project.onRemote()).not.toContain("made-up");
});

test("what a filter encrypts and what a submodule holds never reach the remote, yet the snapshot arrives whole", async () => {
  const rot13 = "tr a-z n-za-m";
  const project = sharedProject({ ".gitattributes": "*.vault filter=crypt\n", "keys.vault": "cynva grkg\n" });
  addSubmodule(project.root, project.base, "lib", { "lib.txt": "private code\n" });
  git(project.root, "push");
  project.write(
    "../home/.gitconfig",
    `[filter "crypt"]\nclean = ${rot13}\nsmudge = ${rot13}\n[protocol "file"]\nallow = always\n`,
  );
  git(project.base, "clone", project.bare, "other");
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  const { tree } = await project.snapshotWith({ "draft.md": "Draft" });
  await project.catalyst("approve", "one");
  await project.inOtherClone("approve", "one");
  expect(git(project.other, "show", `${tree}:keys.vault`, `${tree}:lib/lib.txt`)).toBe("plain text\nprivate code");
  expect(project.onRemote()).not.toMatch(/plain text|private code/);
});

test("a remote that refuses the snapshots still gets the run", async () => {
  const project = sharedProject();
  git(project.bare, "config", "receive.hideRefs", "refs/catalyst");
  git(project.base, "clone", project.bare, "other");
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  await project.snapshotWith({ "draft.md": "Draft" });
  expect((await project.catalyst("approve", "one")).stderr).toContain("snapshots of run one could not be shared");
  expect((await project.inOtherClone("approve", "one")).stdout).toContain("Three?");
});

test("another clone holds a pinned approval to the files that were shown, and gives an earlier step's diff", async () => {
  const steps = `
  - { name: write, bash: echo one > a.md; touch a.log, rollback: true }
  - bash: echo two > a.md
  - { checkpoint: One?, pin: true }
  - { checkpoint: Two?, pin: true }`;
  const project = sharedProject({ ".xe/playbooks/pinned.yaml": `name: pinned\nsteps:${steps}` });
  git(project.base, "clone", project.bare, "other");
  await project.catalyst("run", "pinned", "--share", "--run-id", "one");
  expect((await project.inOtherClone("approve", "one")).stdout).toContain("Two?");
  expect((await project.start(["diff", "one", "write"], { cwd: "../other" }).ended).stdout).toMatch(/^\+one$/m);
  project.write("../other/.xe/worktrees/one/a.md", "three\n");
  expect((await project.inOtherClone("approve", "one")).output).toMatch(/WorkspaceChanged.*a\.md/s);
});
