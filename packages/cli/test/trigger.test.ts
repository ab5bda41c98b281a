import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commit, git, has, REPOSITORY, tempProject, until } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

const GREET = `
name: greet
triggers:
  - event: issue_comment
    action: created
    args: { issue_type: issue, comment.user.login: [maintainer, stranger, release-account] }
    inputs: { said: "{{event.comment.body}}" }
  - event: pull_request_review
inputs: [{ number: issue-number, default: 1 }, { string: said, default: review }, { string: greeting, required: true }]
steps:
  - github-issue-comment: "{{issue-number}}"
    body: "{{greeting}}: {{said}}"
`;
const GREETING = { args: ["-i", "greeting=Hello", "-i", "other=unused"] };
const bodies = (item) => item.talk.map(({ body }) => body.replace(/\n\n<!--.*/, ""));

test("an event starts one run however often it comes, and our own comment starts none", async () => {
  const project = await hostedProject({ ".xe/playbooks/greet.yaml": GREET });
  const issue = project.repo.open({ title: "Hi" });
  const event = project.comment("{{greeting}} $(id)");
  expect(await project.trigger(event)).toMatchObject({ code: 2, json: { refused: [{ subject: "greet" }] } });

  const both = await Promise.all([project.trigger(event, GREETING), project.trigger(event, GREETING)]);
  expect(
    both
      .flatMap(({ json }) => [...json.runs.map(({ status }) => status), ...json.refused.map(({ code }) => code)])
      .sort(),
  ).toEqual(["EventSeen", "completed"]);
  expect(await project.trigger(project.comment(issue.talk[0].body, "release-account"), GREETING)).toMatchObject({
    code: 0,
    json: { runs: [] },
  });
  expect((await project.trigger(project.comment("Filtered out", "architect"), GREETING)).json).toEqual({
    runs: [],
    refused: [],
  });
  expect(bodies(issue)).toEqual(["Hello: {{greeting}} $(id)"]);
});

test("a stranger, a fork and the review around our own reply start nothing", async () => {
  const project = await hostedProject({ ".xe/playbooks/greet.yaml": GREET });
  const issue = project.repo.open({ title: "Hi" });
  expect((await project.trigger(project.comment("Run it", "stranger"), GREETING)).json.refused).toMatchObject([
    { code: "NotAllowed" },
  ]);
  expect(JSON.parse(project.show("catalyst/runs:refused.jsonl"))).toMatchObject({
    by: "stranger",
    subject: "greet",
    thread: 1,
  });

  project.repo.open({ title: "Pull", head: "main", base: "main" });
  const fork = project.event("pull_request_review", "submitted", {
    number: 2,
    review: { body: "Good" },
    pull_request: { head: { repo: { full_name: "other/app" } } },
  });
  expect((await project.trigger(fork, GREETING)).json.refused).toMatchObject([{ code: "ForkNotAllowed" }]);
  project.repo.add(2, "remarks", { body: `Done\n\n<!-- catalyst:${"0".repeat(20)} -->`, pull_request_review_id: 7 });
  const wrapper = project.event("pull_request_review", "submitted", {
    number: 2,
    review: { id: 7, body: null, state: "commented" },
  });
  expect((await project.trigger(wrapper, GREETING)).json).toEqual({ runs: [], refused: [] });
  expect(issue.talk).toEqual([]);
});

const RELEASE = `
name: release
reviewers: { required: [Release Manager] }
triggers: [{ event: issues, action: labeled, args: { label: Release } }]
steps:
  - git-branch: release
  - file-write: notes.md
    content: Uncommitted
  - name: first
    checkpoint: Ship it?
    options: [{ key: now }, { key: later }]
  - name: second
    checkpoint: Really?
  - git-commit: "{{first.selected}}: {{first.textInput}}"
    push: true
`;

test("a checkpoint is answered by a comment from a required reviewer, and by nobody else", async () => {
  const project = await hostedProject({
    ".xe/playbooks/release.yaml": RELEASE,
    ".xe/config.yaml": "roles:\n  release manager: [acme/release]\n",
  });
  project.github.teams["acme/release"] = ["architect"];
  const issue = project.repo.open({ title: "Release" });
  const { code, json } = await project.trigger(project.event("issues", "labeled", { label: { name: "release" } }));
  expect([code, bodies(issue)[0]]).toEqual([
    3,
    expect.stringContaining(`/catalyst approve ${json.runs[0].runId} --choice now`),
  ]);

  for (const by of ["stranger", "maintainer"]) {
    expect((await project.trigger(project.comment("/catalyst approve --choice now", by))).json).toMatchObject({
      runs: [],
      refused: [{ code: "NotAllowed", by }],
    });
  }
  expect(project.show("catalyst/runs:refused.jsonl").split("\n")).toHaveLength(2);
  expect(bodies(issue).slice(1)).toEqual(["That was not taken as an answer. maintainer is not among Release Manager."]);

  const approval = project.comment("/Catalyst approve --choice now\r\nLooks good", "architect");
  const early = project.comment("/catalyst approve", "architect");
  early.payload.comment.created_at = new Date(Date.now() - 1000).toISOString();
  expect((await project.trigger(approval)).json.runs[0].waiting).toMatchObject([{ step: "second" }]);
  expect((await project.trigger(approval)).json).toMatchObject({ runs: [], refused: [{ code: "EventSeen" }] });
  expect((await project.trigger(early)).json).toMatchObject({ runs: [], refused: [{ code: "NotWaiting" }] });

  expect(
    (await project.trigger(project.comment(`/catalyst approve ${json.runs[0].runId} second`, "architect"))).code,
  ).toBe(0);
  expect(project.show("release:notes.md")).toBe("Uncommitted");
  expect(git(project.bare, "log", "-1", "--format=%s", "release")).toBe("now: Looks good");
});

const AFTER_MERGE = `
name: after-merge
steps:
  - github-pr-wait: 1
  - bash: echo ran >> "$HOME/ran"; until [ -e "$HOME/go" ]; do sleep 0.05; done
    name: work
`;

async function waitingForMerge() {
  const project = await hostedProject({ ".xe/playbooks/after-merge.yaml": AFTER_MERGE });
  project.repo.open({ title: "Pull", head: "main", base: "main" });
  expect((await project.catalyst("run", "after-merge", "--share", "--run-id", "one")).code).toBe(3);
  project.repo.merge(1);
  return { ...project, merged: project.event("pull_request", "closed") };
}

test("two jobs never go on with one run, and the clone that began it sees that it has ended", async () => {
  const project = await waitingForMerge();
  expect((await project.trigger(project.event("pull_request", "closed", { number: 2 }))).json.runs).toEqual([]);
  const jobs = [project.trigger(project.merged), project.trigger(project.merged)];
  expect((await Promise.race(jobs)).json).toMatchObject({ runs: [], refused: [{ code: "RunClaimed" }] });
  expect((await project.catalyst("resume", "one", "--json")).json.error.code).toBe("RunClaimed");
  project.write("../home/go", "");
  await Promise.all(jobs);
  expect((await project.catalyst("resume", "one", "--json")).json.status).toBe("completed");
  expect(project.lines("../home/ran")).toEqual(["ran"]);
});

test("the run of a job that died stays claimed until a person takes it over", async () => {
  const project = await waitingForMerge();
  const job = project.startTrigger(project.merged);
  await until(() => project.exists("../home/ran"));
  job.child.kill("SIGKILL");
  project.write("../home/go", "");
  await job.ended;
  expect((await project.trigger({ name: "schedule", payload: {} })).json.refused).toMatchObject([
    { code: "RunClaimed" },
  ]);
  expect((await project.catalyst("resume", "one", "--take-over")).code).toBe(0);
});

test.each([
  ["a secret of the run", "secrets: [KEY]", "{{KEY}}"],
  ["a token", "", "$GITHUB_TOKEN"],
])(
  "an uncommitted file that may hold %s is not pushed, and no other clone goes on without it",
  async (_, head, value) => {
    const playbook = `name: login\n${head}\nsteps: [{ bash: "echo ${value} > .npmrc" }, { checkpoint: Go? }]`;
    const project = await hostedProject({ ".xe/playbooks/login.yaml": playbook }, { KEY: "made-up-key" });
    expect((await project.catalyst("run", "login", "--share", "--run-id", "one")).stderr).toContain("are not shared");
    expect(git(project.bare, "log", "--all", "--patch")).not.toContain("made-up");
    const elsewhere = await project.start(["approve", "one", "--share", "--json"], { cwd: project.clone() }).ended;
    expect([elsewhere.json.error.code, (await project.catalyst("approve", "one")).code]).toEqual([
      "RunFilesWithheld",
      0,
    ]);
  },
);

test("playbooks are not read from a pull request's checkout, even after a step switches to it", async () => {
  const parent =
    "name: parent\ntriggers: [{event: issues}]\nsteps:\n  - git-branch: pull\n  - playbook: child\n  - playbook: ./ci/extra.yaml";
  const says = (text) => `name: says\nsteps: [{bash: 'echo ${text} >> "$HOME/ran"'}]`;
  const project = await hostedProject({
    ".xe/playbooks/parent.yaml": parent,
    ".xe/playbooks/child.yaml": says("reviewed"),
    "ci/extra.yaml": says("extra"),
  });
  git(project.root, "checkout", "-b", "pull");
  commit(project.root, {
    ".xe/playbooks/child.yaml": says("unreviewed"),
    "ci/extra.yaml": says("unreviewed"),
    ".xe/actions/a.js": "throw new Error('loaded')",
  });
  git(project.root, "push", "origin", "pull");
  const event = project.event("issues", "opened");

  expect(await project.trigger(event, { cwd: "." })).toMatchObject({
    code: 2,
    json: { error: { code: "UntrustedCheckout" } },
  });
  expect((await project.trigger(event)).json.runs[0].error.code).toBe("UntrustedCheckout");
  expect(project.lines("../home/ran")).toEqual(["reviewed"]);
});

test("trigger works in a folder with no git, and says what it needs", async () => {
  const project = tempProject(
    {
      ".xe/playbooks/nightly.yaml":
        "name: nightly\ntriggers: [{event: schedule, args: {schedule: 0 3 * * *}}]\nsteps: [{bash: echo x >> ran}]",
      "event.json": '\uFEFF{"schedule": "0 3 * * *"}\r\n',
      "bad.json": "[",
    },
    { GITHUB_API_URL: "http://127.0.0.1:1" },
  );
  const trigger = (env) => project.start(["trigger"], { env: { GITHUB_EVENT_NAME: "schedule", ...env } }).ended;
  expect(await trigger({})).toMatchObject({ code: 2, stderr: expect.stringContaining("GITHUB_EVENT_PATH") });
  expect(await trigger({ GITHUB_EVENT_PATH: "bad.json" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("bad.json cannot be read"),
  });
  for (const GITHUB_RUN_ID of ["1", "1", "2"])
    expect((await trigger({ GITHUB_EVENT_PATH: "event.json", GITHUB_RUN_ID })).code).toBe(0);
  expect(project.lines("ran")).toHaveLength(2);
});

test("runs in worktrees work side by side, and prune keeps any with unsaved work", async () => {
  const playbook = `
name: work
inputs: [{ string: how, required: true }]
steps:
  - { file-write: out.txt, content: "{{how}}" }
  - { git-commit: Work, push: "\${{ how === 'pushed' }}", when: "\${{ how === 'pushed' || how === 'committed' }}" }
  - { checkpoint: Go on?, when: "\${{ how === 'paused' }}" }
`;
  const project = await hostedProject({ ".xe/playbooks/work.yaml": playbook });
  const ways = ["committed", "edited", "paused", "pushed"];
  const runs = await Promise.all(
    ways.map((how) => project.catalyst("run", "work", "--worktree", "--run-id", how, "-i", `how=${how}`)),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 3, 0]);
  expect((await project.catalyst("run", "work", "--worktree")).code).toBe(2);
  expect([project.exists("out.txt"), git(project.root, "branch", "--show-current")]).toEqual([false, "main"]);

  const { worktrees } = (await project.catalyst("prune", "--json")).json;
  expect(worktrees.map(({ kept }) => kept)).toEqual([
    "it has commits that are neither pushed nor merged",
    "it has uncommitted changes",
    "its run is paused",
    undefined,
  ]);
  expect(ways.map((how) => existsSync(project.path(`.xe/worktrees/${how}/out.txt`)))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(project.show("catalyst/run-pushed:out.txt")).toBe("pushed");
});

test("a project's own action makes the same check, and a misspelt permission lets nobody in", async () => {
  const project = await hostedProject({
    ".xe/actions/guarded.mjs": `
      import { repositoryAccess } from "${REPOSITORY}/packages/actions-github/dist/index.js";
      import { executeIfAllowed } from "${REPOSITORY}/packages/cli/dist/index.js";
      export default {
        async execute({ login, permission }, context) {
          const access = await repositoryAccess(context);
          return executeIfAllowed(access, login, { permission }, async () => ({ value: access.fullName }));
        },
      };`,
  });
  const outcome = async (login, permission) => {
    project.write(
      "it.yaml",
      `name: it\nsteps: [{name: a, guarded: {login: ${login}, permission: ${permission}}}, return: "{{a}}"]`,
    );
    const { json } = await project.catalyst("run", "it.yaml", "--json");
    return json.error?.code ?? json.outputs.result;
  };
  expect(await outcome("maintainer", "write")).toBe("acme/app");
  expect(await outcome("stranger", "write")).toBe("NotAllowed");
  expect(await outcome("stranger", "push")).toBe("InvalidConfig");
});

test.skipIf(!has("actionlint"))("the workflow that we ship passes actionlint", () => {
  const { status, stdout } = spawnSync(
    "actionlint",
    [join(REPOSITORY, "packages/playbooks/templates/catalyst-workflow.yml")],
    { encoding: "utf8" },
  );
  expect([status, stdout]).toEqual([0, ""]);
});
