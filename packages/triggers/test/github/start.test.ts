import { tempProject } from "@catalyst/test-support";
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
  expect(await project.trigger(project.comment(issue.talk[1].body, "release-account"), GREETING)).toMatchObject({
    code: 0,
    json: { runs: [] },
  });
  expect((await project.trigger(project.comment("Filtered out", "architect"), GREETING)).json).toEqual({
    runs: [],
    refused: [],
  });
  expect(bodies(issue)).toEqual([expect.stringContaining("could not start `greet`"), "Hello: {{greeting}} $(id)"]);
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
