import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { PlaybookEngine } from "@catalyst/engine";
import { FileRunStore } from "@catalyst/persistence";
import { git, publish, tempProject, until } from "@catalyst/test-support";
import { pageServer, WAYS_IN } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const DEPLOY = `
name: deploy
steps:
  - bash: test -e "$HOME/fixed"
  - { name: deploy, bash: echo deployed >> "$HOME/deploys" }
`;
const TWO_QUESTIONS = `
name: ask
steps:
  - { for-each: n, in: [1, 2], steps: [{ name: ask, checkpoint: Go? }] }
  - { name: deploy, bash: echo deployed >> "$HOME/deploys" }
`;

function sharedProject() {
  const project = tempProject({}, { GIT_CONFIG_NOSYSTEM: "1" });
  const bare = join(project.base, "origin.git");
  publish(project.root, bare, { ".xe/playbooks/deploy.yaml": DEPLOY, ".xe/playbooks/ask.yaml": TWO_QUESTIONS });
  git(project.base, "clone", bare, "other");
  return {
    ...project,
    open: () => createCatalyst({ root: project.root, env: project.env }),
    inOtherClone: (...args: string[]) => project.start([...args, "--json"], { cwd: "../other" }).ended,
    deploys: () => project.lines("../home/deploys"),
    /** The page shows a result while its run is still being pushed. */
    unclaimed: () => until(() => !git(bare, "ls-tree", "-r", "--name-only", "catalyst/runs").includes("claims/")),
  };
}

test.each(Object.entries(WAYS_IN))(
  "a shared run that %s completes does not deploy again in another clone",
  async (_, open) => {
    const project = sharedProject();
    expect((await project.catalyst("run", "deploy", "--share", "--run-id", "one")).code).toBe(1);
    project.write("../home/fixed", "");
    expect((await (await open(project)).resume("one")).status).toBe("completed");
    await project.unclaimed();

    expect((await project.inOtherClone("resume", "one", "--share")).json.status).toBe("completed");
    expect(project.deploys()).toEqual(["deployed"]);
  },
);

test.each(Object.entries(WAYS_IN))("a shared run that %s cancels cannot go on in another clone", async (_, open) => {
  const project = sharedProject();
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  expect((await (await open(project)).cancel("one")).status).toBe("cancelled");
  await project.unclaimed();
  expect((await project.inOtherClone("approve", "one", "--share")).json.error.code).toBe("RunEnded");
});

test("the page's answer is refused if another clone has answered the question that it showed", async () => {
  const project = sharedProject();
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  const { get, post } = await pageServer(project);
  const [{ step, asked }] = (await get("run", { run: "one" })).run.waits;
  await project.inOtherClone("reject", "one", "--share");
  expect((await project.inOtherClone("resume", "one")).json.waiting).toMatchObject([{ step }]);

  expect(await post("answer", { run: "one", step, asked, decision: "approve" })).toMatchObject({
    error: { code: "NotWaiting" },
  });
});

test("a program shares a run, and two calls at once take turns", async () => {
  const project = sharedProject();
  const catalyst = await project.open();
  const { runId } = await catalyst.run("ask", {}, { share: true });
  const resumed = await Promise.allSettled([catalyst.resume(runId), catalyst.resume(runId)]);
  for (const { value, reason } of resumed) expect(["paused", "RunLocked"]).toContain(value?.status ?? reason.code);

  await project.inOtherClone("approve", runId, "--share");
  expect((await catalyst.answer(runId, { decision: "approve" })).status).toBe("completed");
  expect([project.deploys(), readdirSync(project.path(".xe/worktrees"))]).toEqual([
    ["deployed"],
    [".gitignore", runId],
  ]);
});

/** To the first looks, which come before the run is opened, a process holds the run. */
class JustLeft extends FileRunStore {
  opened = false;
  open(...args) {
    this.opened = true;
    return super.open(...args);
  }
  async holder(runId) {
    return this.opened ? super.holder(runId) : { pid: 1, host: "here", since: "" };
  }
}

test("a cancel that just misses the run's holder is pushed, though there is nothing to clean up", async () => {
  const project = sharedProject();
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  const store = new JustLeft({ runsDir: project.path(".xe/runs") });
  const catalyst = await createCatalyst({ root: project.root, env: project.env, store });
  expect((await catalyst.cancel("one")).status).toBe("cancelled");
  expect((await project.inOtherClone("approve", "one", "--share")).json.error?.code).toBe("RunEnded");
});

test("an answer that just misses the run's holder does not go on without the claim", async () => {
  const project = sharedProject();
  await project.catalyst("run", "ask", "--share", "--run-id", "one");
  await project.catalyst("approve", "one");
  const store = new JustLeft({ runsDir: project.path(".xe/runs") });
  const catalyst = await createCatalyst({ root: project.root, env: project.env, store });
  expect((await catalyst.answer("one", { decision: "approve" })).status).toBe("completed");

  expect((await project.inOtherClone("approve", "one", "--share")).json.error.code).toBe("RunEnded");
  expect(project.deploys()).toEqual(["deployed"]);
});

test("a shared run that has ended stays so, with or without the remote", async () => {
  const project = sharedProject();
  project.write("../home/fixed", "");
  await project.catalyst("run", "deploy", "--share", "--run-id", "one");
  expect((await project.catalyst("resume", "one", "--share", "--json")).json.status).toBe("completed");
  git(project.root, "remote", "remove", "origin");
  expect((await project.catalyst("resume", "one", "--json")).json.status).toBe("completed");
  expect(project.deploys()).toEqual(["deployed"]);
});

test("what cannot share says so, and leaves nothing behind", async () => {
  const project = sharedProject();
  const { host, templates } = await project.open();
  const playbook = { name: "it", steps: [{ action: "return", config: {} }] };
  for (const options of [{ share: true }, { worktree: true }])
    await expect(new PlaybookEngine({ host, templates }).run(playbook, {}, options)).rejects.toMatchObject({
      code: "InvalidOption",
    });

  git(project.root, "remote", "remove", "origin");
  await expect((await project.open()).run(playbook, {}, { share: true })).rejects.toMatchObject({
    code: "GitUnknownRemote",
  });
  expect(readdirSync(project.path(".xe/worktrees"))).toEqual([]);
});
