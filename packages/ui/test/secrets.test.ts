import { createCatalyst } from "@catalyst/cli";
import { publish, tempProject, until } from "@catalyst/test-support";
import { pageServer } from "@catalyst/test-support/ways-in";
import { expect, test } from "vitest";

const LONG = `long-${"0123456789".repeat(12)}`;
const KEY = "-----BEGIN KEY-----\nfirst-line-of-the-key\n}\nsecond-line-of-the-key\n";
const ENV = { OWN: "own-value", KEY, LONG, CHILD: "child-value", LATER: "later-value", GITHUB_TOKEN: "made-up-token" };

const PLAYBOOKS = {
  ".xe/playbooks/it.yaml": `
name: it
secrets: [OWN, KEY, LONG]
inputs: [{ string: api-key, secret: true }, { string: plain }]
steps:
  - playbook: ../../elsewhere/child.yaml
  - bash: |
      printf '%s\\n' "$OWN" "$CHILD" "$LATER" "$GITHUB_TOKEN" {{api-key}} {{plain}} "$KEY" > notes.md
      printf '%s' "$KEY" | sed 's/$/\\r/' > crlf.md
      { head -c 399995 /dev/zero | tr '\\0' .; echo "$OWN"; } > zz.md
      echo changed >> settings.conf
  - { name: ask, checkpoint: Read notes.md. }
  - playbook: later
`,
  ".xe/playbooks/later.yaml": "name: later\nsecrets: [LATER]\nsteps: [display: x]",
  "elsewhere/child.yaml": "name: child\nsecrets: [CHILD]\nsteps: [display: x]",
  "settings.conf": `token=${LONG}\n${" indented\n".repeat(6)}`,
};

test("the review masks secrets, tokens and secret inputs in documents and in the diff", async () => {
  const project = tempProject({}, ENV);
  publish(project.root, project.path("../origin.git"), PLAYBOOKS);
  const { get, post } = await pageServer(project);
  const { runId: run } = await post("start", { playbook: "it", inputs: { "api-key": "given-value", plain: "shown" } });
  await until(async () => (await get("run", { run })).run.status === "paused");

  const review = await get("review", { run, step: "ask" });
  const text = (path) => review.documents.find((one) => one.path === path).text;
  expect(text("notes.md").trim().split("\n")).toEqual(["***", "***", "***", "***", "***", "shown", "***"]);
  expect(text("crlf.md")).toBe("***\r\n");
  expect(text("zz.md").slice(-5)).toBe(".....");
  expect(review.diff).toContain("+shown\n+***\n+***\n+}\n+***\n");
  expect(review.diff).toContain("+changed");
  expect(JSON.stringify(review)).not.toMatch(/-value|line-of-the-key|made-up|long-0123/);
});

test("the review says which secrets it cannot know", async () => {
  const project = tempProject({ "it.yaml": "name: it\nsecrets: [OWN]\nsteps: [{ name: ask, checkpoint: Go? }]" });
  await project.start(["run", "it.yaml", "--run-id", "one"], { env: ENV }).ended;
  const { note } = await (await pageServer(project)).get("review", { run: "one", step: "ask" });
  expect(note).toMatch(/Not masked here.*OWN/);
});

test("the review masks secrets that come from files of variables", async () => {
  const project = tempProject({
    "it.yaml": `
name: it
envFile: own.env
secrets: [A, B]
steps: [bash: echo "$A $B" > notes.md, { name: ask, checkpoint: Read notes.md. }]`,
    "own.env": "A=first-value",
    "given.env": "B=second-value",
  });
  const catalyst = await createCatalyst({ root: project.root, env: project.env });
  await catalyst.run(project.path("it.yaml"), {}, { runId: "one", envFiles: ["given.env"] });
  const review = await (await pageServer(project)).get("review", { run: "one", step: "ask" });
  expect(review).toEqual({ documents: [{ path: "notes.md", text: "*** ***\n", cut: false }] });
});
