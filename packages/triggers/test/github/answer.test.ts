import { git } from "@catalyst/test-support";
import { hostedProject } from "@catalyst/test-support/github";
import { expect, test } from "vitest";

const bodies = (item) => item.talk.map(({ body }) => body.replace(/\n\n<!--.*/, ""));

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

test("a comment in an issue that a run opened answers that run", async () => {
  const project = await hostedProject({
    ".xe/playbooks/nightly.yaml":
      "name: nightly\ntriggers: [event: schedule]\nsteps: [github-issue-create: Look, checkpoint: Go?]",
  });
  expect((await project.trigger({ name: "schedule", payload: {} })).code).toBe(3);
  project.repo.open({ title: "Another" });
  expect((await project.trigger(project.comment("/catalyst approve", "maintainer", 2))).json.refused).toMatchObject([
    { code: "NotWaiting" },
  ]);
  expect((await project.trigger(project.comment("/catalyst approve"))).json.runs).toMatchObject([
    { status: "completed" },
  ]);
});
