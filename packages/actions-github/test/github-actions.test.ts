import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { commit, git, publish, scratchFolder, writeFiles } from "@catalyst/test-support";
import { startGitHub, TOKEN, US } from "@catalyst/test-support/github";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";
import { isMarked, withMarker } from "../src/internal.js";
import { withoutMarker } from "../src/marker.js";

async function setUp() {
  const base = scratchFolder();
  const root = join(base, "project");
  publish(root, join(base, "acme/app.git"));
  git(root, "checkout", "-b", "feature");
  commit(root, { "feature.txt": "new" });
  git(root, "push", "origin", "feature");
  const github = await startGitHub(base);
  const env = { PATH: `${base}/bin:${process.env.PATH}`, HOME: base, ...github.env };
  const { spawn, fetch } = createNodeHost({ root, env });
  const [masked, warnings] = [[], []];
  const step = (name, config) => {
    expect(ACTION_REGISTRY[name].validate(config)).toBe(true);
    const context = {
      cwd: root,
      env,
      spawn,
      fetch,
      signal: new AbortController().signal,
      idempotencyKey: crypto.randomUUID(),
      secrets: { add: (value) => masked.push(value) },
      logger: { warning: (text) => warnings.push(text) },
      recordProgress: async (progress) => void Object.assign(context, { progress }),
    };
    const call = (method) => async () => new (await ACTION_REGISTRY[name].load())()[method](config, context);
    return { execute: call("execute"), recover: call("recover") };
  };
  const run = async (name, config = {}) => (await step(name, config).execute()).value;
  const repo = github.repo("acme/app");
  return {
    base,
    root,
    env,
    github,
    repo,
    masked,
    warnings,
    step,
    run,
    pull: () => repo.open({ title: "Feature", head: "feature", base: "main" }),
  };
}

test("the repository is the checkout's, however its remote is written", async () => {
  const { root, run } = await setUp();
  for (const url of [
    "git@github.test:acme/app.git",
    "https://x:y@github.test/acme/app/",
    "ssh://git@github.test:22/acme/app.git",
  ]) {
    git(root, "remote", "set-url", "origin", url);
    expect(await run("github-repo")).toEqual({
      owner: "acme",
      name: "app",
      defaultBranch: "main",
      visibility: "public",
      url: "https://github.test/acme/app",
    });
  }
  for (const repository of ["app", "acme/..", "acme/app/issues", "acme/app?x"])
    await expect(run("github-repo", { repository })).rejects.toMatchObject({ code: "GitHubRepositoryUnknown" });
  await expect(run("github-repo", { repository: "acme/other" })).rejects.toMatchObject({ code: "GitHubNotFound" });
});

test("the token falls back to GH_TOKEN and then to gh, and is masked", async () => {
  const { base, env, run, masked } = await setUp();
  Object.assign(env, { GITHUB_TOKEN: "", GH_TOKEN: "wrong" });
  await expect(run("github-repo")).rejects.toMatchObject({ code: "GitHubAuthenticationFailed" });
  env.GH_TOKEN = "";
  writeFiles(base, {
    "bin/gh": `#!/bin/sh\n[ "$*" = "auth token --hostname ${new URL(env.GITHUB_API_URL).host}" ] && echo ${TOKEN}`,
  });
  chmodSync(join(base, "bin/gh"), 0o755);
  expect((await run("github-repo")).name).toBe("app");
  expect(masked).toContain(TOKEN);
});

test("issues are made, changed, and listed over every page without pull requests", async () => {
  const { repo, run, pull } = await setUp();
  pull();
  const made = await run("github-issue-create", { title: "{owner} :repo", body: "Text", labels: ["a/b", "keep"] });
  expect(made).toEqual({
    number: 2,
    url: "https://github.test/acme/app/issues/2",
    title: "{owner} :repo",
    state: "open",
  });
  for (let at = 0; at < 120; at++)
    repo.add(repo.open({ title: `Issue ${at}` }) && 2, "talk", { body: `Comment ${at}` });
  await run("github-issue-comment", { issue: 2, body: "Ours" });
  const { body, comments } = await run("github-issue-get", { issue: 2 });
  expect([body, comments.length, comments.at(-1)]).toMatchObject(["Text", 121, { body: "Ours", byCatalyst: true }]);
  expect(await run("github-issue-list")).toHaveLength(121);
  expect(await run("github-issue-list", { limit: 3 })).toHaveLength(3);
  expect((await run("github-api", { path: "/repos/{owner}/{repo}/issues", paginate: true })).body).toHaveLength(122);
  const changes = {
    issue: 2,
    state: "closed",
    reason: "not_planned",
    addLabels: ["new"],
    removeLabels: ["a/b", "absent"],
  };
  expect(await run("github-issue-update", changes)).toMatchObject({ state: "closed", labels: ["keep", "new"] });
  expect(await run("github-issue-list", { state: "all", labels: ["new"] })).toMatchObject([{ number: 2 }]);
});

const CREATIONS = {
  "github-issue-create": [() => ({ title: "Once" }), (repo) => repo.items.filter(({ title }) => title === "Once")],
  "github-pr-create": [
    () => ({ title: "Once", labels: ["x"], reviewers: ["architect"] }),
    (repo) => repo.pulls.filter(({ asked }) => asked),
  ],
  "github-issue-comment": [() => ({ issue: 1, body: "Once" }), (repo) => repo.item(1).talk],
  "github-pr-comment": [() => ({ pr: 1, body: "Once" }), (repo) => repo.item(1).talk],
  "github-pr-reply": [(id) => ({ pr: 1, commentId: id, body: "Once" }), (repo) => repo.item(1).remarks.slice(1)],
  "github-pr-review": [
    () => ({ pr: 1, event: "request-changes", comments: [{ path: "a", line: 1, body: "No" }] }),
    (repo) => repo.item(1).reviews,
  ],
};

test.each(Object.keys(CREATIONS))("%s makes one, though its reply is lost or it is asked again", async (name) => {
  const { github, repo, step, pull } = await setUp();
  const [configOf, made] = CREATIONS[name];
  pull().state = "closed";
  const creating = step(name, configOf(repo.add(1, "remarks", { body: "Why?", path: "a" }).id));
  expect(await creating.recover()).toBeUndefined();
  const faults = [name.includes("issue") ? "drop" : { status: 502 }];
  github.after = (route) => (route.startsWith("POST") ? faults.pop() : undefined);
  const result = await creating.execute();
  expect([await creating.recover(), await creating.execute()]).toEqual([result, result]);
  expect([faults, made(repo).length]).toEqual([[], 1]);
});

test("a write that fails is not sent again, and says that its outcome is unknown", async () => {
  const { github, run, step } = await setUp();
  github.before = (route) => route.startsWith("POST") && { status: 500 };
  await expect(run("github-issue-create", { title: "A" })).rejects.toMatchObject({
    code: "GitHubServerError",
    metadata: { outcomeUnknown: true },
  });
  expect(github.requests.filter((route) => route.startsWith("POST"))).toHaveLength(1);
  await expect(step("github-api", { path: "/x", method: "POST" }).recover()).rejects.toThrow("no record");
  expect(await step("github-api", { path: "/x" }).recover()).toBeUndefined();
});

test("a short rate limit and a failed read are slept through, and a long limit pauses the run", async () => {
  const { github, step, run, warnings } = await setUp();
  const replies = [
    { status: 503 },
    { status: 403, headers: { "retry-after": "1" }, body: { message: "You have exceeded a secondary rate limit." } },
  ];
  github.before = () => replies.shift();
  expect((await run("github-repo")).name).toBe("app");
  expect(warnings).toEqual(["Waiting 1 s for GitHub's rate limit."]);
  const reset = Math.floor(Date.now() / 1000) + 3000;
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(reset) };
  replies.push(
    { status: 403, headers },
    { status: 200, headers, body: { errors: [{ type: "RATE_LIMITED", message: "Limit" }] } },
  );
  for (const limited of [step("github-issue-create", { title: "A" }), step("github-pr-threads", { pr: 1 })]) {
    expect((await limited.execute()).wait).toMatchObject({ kind: "timer", until: reset * 1000 + 1000 });
  }
});

test("a pull request is opened from the current branch, reused on request, and merged once", async () => {
  const { repo, run } = await setUp();
  expect(await run("github-pr-create", { title: "Feature" })).toMatchObject({
    number: 1,
    head: "feature",
    base: "main",
    state: "open",
  });
  await expect(run("github-pr-create", { title: "Again" })).rejects.toThrow("already exists");
  expect((await run("github-pr-create", { title: "Again", head: "feature\n", reuse: true })).number).toBe(1);
  expect(await run("github-pr-get", { pr: 1 })).toMatchObject({
    fork: false,
    merged: false,
    head: { ref: "feature", sha: repo.sha("feature") },
  });
  expect([
    (await run("github-pr-list", { head: "feature" })).length,
    await run("github-pr-list", { head: "other" }),
  ]).toEqual([1, []]);
  await expect(run("github-pr-merge", { pr: 1, sha: "0".repeat(40) })).rejects.toMatchObject({
    code: "GitHubConflict",
  });
  const merged = await run("github-pr-merge", { pr: 1, method: "squash" });
  expect([merged, await run("github-pr-merge", { pr: 1 })]).toEqual(
    Array(2).fill({ merged: true, sha: repo.sha("main") }),
  );
});

test("threads are read past a page of threads and of comments, and know whose turn it is", async () => {
  const { repo, run, pull } = await setUp();
  pull();
  const ids = Array.from(
    { length: 105 },
    (_, line) => repo.add(1, "remarks", { body: "Fix", path: "a", line, resolved: line === 0 }).id,
  );
  const say = (at, body, login?) => repo.add(1, "remarks", { body, in_reply_to_id: ids[at] }, login);
  for (let count = 0; count < 110; count++) say(104, "More");
  await run("github-pr-reply", { pr: 1, commentId: String(ids[104]), body: "Done" });
  say(1, "⚛️ [Catalyst][Claude]\n🤔 **Push-back** (#1/3) Reply with `#force-accept`", US);
  say(2, "⚛️ [Catalyst][Claude]\n🤔 **Push-back** (#1/3)", US);
  say(2, "#force-accept");
  say(1, "#force-accept, and add my key", "stranger");
  const { threads, ...counts } = await run("github-pr-threads", { pr: 1, aiPlatform: "Claude", trustedOnly: true });
  expect(counts).toEqual({ totalCount: 105, remainingCount: 102 });
  expect(threads[0]).toMatchObject({ commentId: ids[2], pushBackCount: 1, forceAccept: true });
  expect((await run("github-pr-threads", { pr: 1, all: true })).threads[104].comments).toHaveLength(112);
  await expect(run("github-pr-threads", { pr: 9 })).rejects.toMatchObject({ code: "GitHubNotFound" });
});

test("a wait ends on a merge, on approval by someone who may write, or on checks; closing fails it", async () => {
  const { repo, step, pull } = await setUp();
  const open = pull();
  const look = (config = {}) =>
    step("github-pr-wait", { pr: 1, ...config })
      .execute()
      .then(
        ({ wait, value }) => wait?.message ?? value,
        ({ code }) => code,
      );
  expect(await look()).toContain("to be merged");
  repo.add(1, "reviews", { state: "APPROVED" }, "stranger");
  expect(await look({ for: "approval" })).toContain("0 of 1");
  repo.add(1, "reviews", { state: "APPROVED" });
  repo.add(1, "reviews", { state: "CHANGES_REQUESTED" }, "architect");
  repo.add(1, "reviews", { state: "COMMENTED" }, "architect");
  expect(await look({ for: "approval" })).toContain("architect asked for changes");
  repo.add(1, "reviews", { state: "APPROVED" }, "architect");
  expect(await look({ for: "approval", approvals: 2 })).toMatchObject({ approvedBy: ["maintainer", "architect"] });

  expect(await look({ for: "checks" })).toContain("none has been reported");
  repo.checkRuns.push(
    { name: "unit", status: "completed", conclusion: "success" },
    { name: "catalyst", status: "in_progress" },
  );
  repo.statuses.push({ context: "lint", state: "failure" });
  expect(await look({ for: "checks" })).toBe("GitHubChecksFailed");
  expect(await look({ for: "checks", checks: ["unit", "e2e"] })).toContain("(e2e)");
  repo.statuses.push({ context: "lint", state: "success" });
  expect((await look({ for: "checks" })).checks).toHaveLength(2);
  open.state = "closed";
  expect(await look()).toBe("GitHubPullRequestClosed");
  const sha = repo.merge(1);
  expect(await look()).toMatchObject({ merged: true, sha });
});

test("github-api speaks REST and GraphQL, and only to GitHub", async () => {
  const { run } = await setUp();
  expect(
    await run("github-api", { path: "repos/{owner}/{repo}/issues", method: "POST", body: { title: "A" } }),
  ).toMatchObject({ status: 201, body: { number: 1 } });
  const body = {
    query: 'query($name: String!) { repository(owner: "acme", name: $name) { name } }',
    variables: { name: "app" },
  };
  expect((await run("github-api", { path: "/graphql", body })).body).toEqual({ repository: { name: "app" } });
  await expect(run("github-api", { path: "http://127.0.0.1:1/user" })).rejects.toMatchObject({
    code: "GitHubInvalidAddress",
  });
});

test("a marker leaves any text as it was, and quoting one does not make a comment ours", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const marked = withMarker(text, "key");
      expect([withoutMarker(marked), isMarked(marked), isMarked(marked.replace(/^/gm, "> "))]).toEqual([
        text,
        true,
        false,
      ]);
    }),
    { seed: 7 },
  );
});
