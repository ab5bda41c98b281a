import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { commit, git, writeFiles } from "@catalyst/test-support";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "./project.js";
import { withShell } from "./shell.js";

test("a commit takes new, changed and deleted files, and is pushed", async () => {
  const { root, bare, run } = setUp();
  await run("git-branch", { name: "feature/x" });
  writeFiles(root, { "naïve file.txt": "x" });
  rmSync(join(root, "README.md"));
  const message = '# $(touch pwned) "quoted"\n\n--amend';
  expect(await run("git-commit", { message, push: true })).toMatchObject({
    committed: true,
    pushed: true,
    files: ["README.md", "naïve file.txt"],
  });
  expect(git(bare, "log", "-1", "--format=%B", "feature/x")).toBe(message);
  expect(await run("git-commit", { message })).toMatchObject({ committed: false, files: [] });
});

test("runs are never committed, shown or unstaged, even when the user has staged them", async () => {
  const { root, run } = setUp();
  writeFiles(root, { ".xe/runs/run-1.json": "{}", "app/.xe/runs/run-2.json": "{}" });
  git(root, "add", ".xe");
  expect(await run("git-status")).toMatchObject({ clean: true, branch: "main", ahead: 0, behind: 0 });
  writeFiles(root, { ".xe/features/a.md": "a\n" });
  expect((await run("git-diff")).files).toEqual([{ path: ".xe/features/a.md", additions: 1, deletions: 0 }]);
  await run("git-commit", { message: "Add" });
  expect(git(root, "ls-tree", "-r", "--name-only", "HEAD")).toBe(".xe/features/a.md\nREADME.md");
  expect(git(root, "diff", "--cached", "--name-only")).toBe(".xe/runs/run-1.json");
});

test("switching between branches that track a journal leaves the live one alone", async () => {
  const { root, other, run } = setUp();
  git(other, "checkout", "-b", "theirs");
  commit(other, { ".xe/runs/run-1/journal.jsonl": "forged", ".xe/runs/run-9.json": "forged", "new.txt": "new" });
  git(other, "push", "origin", "theirs");
  writeFiles(root, { ".xe/runs/run-1/journal.jsonl": "live" });
  const journal = join(root, ".xe/runs/run-1/journal.jsonl");
  const { ino } = statSync(journal);
  for (const name of ["theirs", "main"]) {
    await run("git-branch", { name });
    expect([readFileSync(journal, "utf8"), statSync(journal).ino]).toEqual(["live", ino]);
    expect(existsSync(join(root, ".xe/runs/run-9.json"))).toBe(false);
    expect(existsSync(join(root, "new.txt"))).toBe(name === "theirs");
    expect(await run("git-status")).toMatchObject({ branch: name, clean: true });
  }
});

test("paths limit a commit, a file's own name is no pattern, and none means nothing", async () => {
  const { root, run } = setUp();
  writeFiles(root, { "a.txt": "a", "*.txt": "star", "staged.txt": "s" });
  git(root, "add", "staged.txt");
  expect((await run("git-commit", { message: "None", paths: [] })).committed).toBe(false);
  expect((await run("git-commit", { message: "Star", paths: ["*.txt"] })).files).toEqual(["*.txt"]);
  expect((await run("git-status")).files).toEqual([
    { path: "staged.txt", status: "added", staged: true },
    { path: "a.txt", status: "untracked", staged: false },
  ]);
});

test("a new branch starts from the remote's newest commit, and an old one catches up", async () => {
  const { root, other, run } = setUp();
  commit(other, { "merged.txt": "1" });
  git(other, "push");
  const sha = git(other, "rev-parse", "HEAD");
  expect(await run("git-branch", { name: "next", from: "main" })).toEqual({ branch: "next", sha, created: true });
  expect(await run("git-branch", { name: "main" })).toEqual({ branch: "main", sha, created: false });
  commit(root, { "ours.txt": "1\n" });
  expect((await run("git-diff", { base: "main" })).patch).toContain("+++ b/ours.txt");
  commit(other, { "theirs.txt": "1" });
  git(other, "push");
  await expect(run("git-push")).rejects.toMatchObject({ code: "GitPushRejected" });
  await expect(run("git-branch", { name: "main" })).rejects.toMatchObject({ code: "GitBranchDiverged" });
});

test("a commit whose push was lost is found again, and not made twice", async () => {
  const { root, bare, step } = setUp();
  const commitStep = step("git-commit", { message: "Once", push: true });
  writeFiles(root, { "a.txt": "a" });
  expect(await commitStep.recover()).toBeUndefined();
  git(root, "remote", "set-url", "origin", `${bare}-gone`);
  await expect(commitStep.execute()).rejects.toThrow("git push failed");
  git(root, "remote", "set-url", "origin", bare);
  expect(await commitStep.recover()).toMatchObject({ committed: true, files: ["a.txt"], pushed: true });
  expect(git(bare, "log", "--format=%s")).toBe("Once\nBegin");
});

test("a clone can be repeated, and never takes over another folder", async () => {
  const { base, run } = setUp();
  mkdirSync(join(base, ".app.cloning/.git"), { recursive: true });
  expect(await run("git-clone", { repository: "acme/app" }, base)).toMatchObject({
    path: "app",
    branch: "main",
    cloned: true,
  });
  writeFiles(base, { "app/draft.txt": "mine", "full/a.txt": "a" });
  expect((await run("git-clone", { repository: "acme/app" }, base)).cloned).toBe(false);
  expect(readFileSync(join(base, "app/draft.txt"), "utf8")).toBe("mine");
  await expect(run("git-clone", { repository: "acme/app", path: "full" }, base)).rejects.toMatchObject({
    code: "GitCloneTargetInUse",
  });
});

test("the token is offered to GitHub's address, and to no other", async () => {
  const { base, env, run } = setUp();
  const listen = async () => {
    const offered = new Set();
    const server = createServer(({ headers: { authorization } }, response) => {
      if (authorization) offered.add(atob(authorization.slice("Basic ".length)));
      response.writeHead(401, { "www-authenticate": "Basic" }).end();
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => void server.close());
    return { offered, url: `http://127.0.0.1:${server.address().port}` };
  };
  const [github, other] = [await listen(), await listen()];
  Object.assign(env, { GITHUB_SERVER_URL: github.url, GITHUB_TOKEN: "made-up" });
  for (const repository of ["acme/app", `${other.url}/acme/app.git`]) {
    await expect(run("git-clone", { repository }, base)).rejects.toMatchObject({ code: "GitAuthenticationFailed" });
  }
  expect([[...github.offered], [...other.offered]]).toEqual([["x-access-token:made-up"], []]);
});

test("mistakes name their cause", async () => {
  const { base, root, run } = setUp();
  const codeOf = (...args) => run(...args).catch(({ code }) => code);
  for (const name of ["git-status", "git-diff", "git-commit", "git-push"])
    expect(await codeOf(name, {}, base)).toBe("GitNotARepository");
  for (const name of ["--orphan", "a:b", "+main", "a b", "@{-1}", "HEAD", ""])
    expect(await codeOf("git-branch", { name })).toBe("GitInvalidBranch");
  expect(await codeOf("git-branch", { name: "x", from: "nowhere" })).toBe("GitUnknownRevision");
  git(root, "worktree", "add", "-b", "busy", join(base, "busy"));
  expect(await codeOf("git-branch", { name: "busy" })).toBe("GitBranchInUse");
  commit(join(base, "busy"), { "README.md": "theirs" });
  commit(root, { "README.md": "ours" });
  expect(() => git(root, "merge", "busy")).toThrow();
  expect(await codeOf("git-commit", { message: "Merge" })).toBe("GitConflict");
});

test("any file name comes back as it was written", async () => {
  const { root, run } = setUp();
  const names = fc.string({ unit: fc.constantFrom(..."a é\t\n\"'*:-[\\"), minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(names, async (name) => {
      writeFiles(root, { [name]: `${Math.random()}\n` });
      expect((await run("git-diff")).files.map(({ path }) => path)).toEqual([name]);
      expect((await run("git-commit", { message: "Add", paths: [name] })).files).toEqual([name]);
    }),
    { seed: 7, numRuns: 10 },
  );
});

test("a tag is made and pushed once, is never moved, and can be deleted", async () => {
  const { root, bare, other, run } = setUp();
  const config = { tag: "v1.0.0", message: "# Notes\n\n$(text)", push: true };
  const sha = git(root, "rev-parse", "HEAD");
  for (const cwd of [root, root, other]) expect(await run("git-tag", config, cwd)).toEqual({ tag: "v1.0.0", sha });
  expect(git(bare, "tag", "--list", "--format=%(contents)")).toBe(config.message);

  git(other, "tag", "--delete", "v1.0.0");
  commit(other, { "later.txt": "x" });
  await expect(run("git-tag", config, other)).rejects.toMatchObject({ code: "GitTagExists" });
  expect(git(other, "tag")).toBe("");

  for (const _ of [1, 2]) await run("git-tag", { tag: "v1.0.0", delete: true, push: true });
  expect([git(root, "tag"), git(bare, "tag")]).toEqual(["", ""]);
  for (const tag of ["--force", "a b", "v1\n", "a..b"])
    await expect(run("git-tag", { tag })).rejects.toMatchObject({ code: "GitInvalidTag" });
});

test("what a hook prints is the step's output, and the files are those of the commit", async () => {
  const { sh, run, said } = withShell();
  sh("touch a; hook pre-commit 'echo Formatted > /dev/stderr; touch b; git add b'");
  expect([(await run("git-commit", { message: "Add" })).files, said.output]).toEqual([["a", "b"], "Formatted\n"]);
  sh(String.raw`touch c; hook pre-commit "printf 'caf\351 is misspelt'; exit 1"`);
  await expect(run("git-commit", { message: "Add" })).rejects.toThrow("is misspelt");
});

test("a submodule that cannot be had is left empty with a warning, unless submodules are asked for", async () => {
  const { base, sh, run, said } = withShell();
  sh('library gone; git submodule -q add "$BASE/gone" gone; submodule; git push -q; rm -rf "$BASE/gone"');
  const clone = (path, submodules) => run("git-clone", { repository: "acme/app", path, submodules }, base);
  await clone("a", undefined);
  await clone("b", false);
  await expect(clone("c", true)).rejects.toMatchObject({ code: "GitCommandFailed" });
  expect(sh("cd ..; git -C a status --porcelain; find a b -name lib.txt; ls -A | grep -w c || :")).toBe(
    "a/lib/lib.txt\n",
  );
  expect(said.warnings).toEqual([expect.stringContaining("The submodule gone is empty")]);
});

test("with binary: false a patch only names a binary file", async () => {
  const { sh, run } = withShell();
  sh(String.raw`printf '\0' > bin`);
  expect((await run("git-diff", { binary: false })).patch).toContain("Binary files /dev/null and b/bin differ");
});
