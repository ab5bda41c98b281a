import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { until } from "@catalyst/test-support";
import { call, write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";
import { aiProject, give } from "../project.js";

const gated = [
  { name: "draft", "claude-prompt": "Write the notes.", gates: [{ bash: "cat notes.md" }] },
  { bash: "cp notes.md next.md" },
];

test("an agent that only says it is done gets the gate's failure, and the next step waits for the real work", async () => {
  const project = await aiProject(gated, ["done", write("notes.md", "real"), "done now"]);
  const { code, stderr } = await project.run();

  expect(code, stderr).toBe(0);
  expect(project.read("next.md")).toBe("real");
  expect(project.requests[0].tools.sort()).toEqual(["AskUserQuestion", "Edit", "Glob", "Grep", "Read", "Write"]);
  expect(project.requests[1].last).toContain("notes.md: No such file");
  expect(project.requests[1].last).not.toContain("Write the notes.");
  expect(project.requests[1].all).toContain("Write the notes.");
  expect(stderr).toMatch(/→ Write .*notes.md\n/);
  expect(stderr).not.toMatch(/\[prompt\]|\[end\]|Warning/);
  expect((await project.catalyst("logs", "r", "draft")).stdout).toMatch(
    /\[prompt\]\nWrite the notes[\s\S]*tool result[\s\S]*done now/,
  );
  const { spending } = (await project.catalyst("status", "r", "--json")).json;
  expect(spending.draft.tokens).toBe(330);
  expect(spending.draft.usd).toBeGreaterThan(0);
});

test("an agent that never does the work fails the run after three attempts", async () => {
  const project = await aiProject(gated, ["done"]);
  expect((await project.run()).json).toMatchObject({ status: "failed", error: { code: "GateFailed", step: "draft" } });
  expect(project.requests).toHaveLength(3);
  expect(project.exists("next.md")).toBe(false);
});

test("an agent is denied its playbooks, its journal, git and a shell, by any path", async () => {
  const parent = JSON.stringify({ name: "parent", steps: [{ playbook: "p" }] });
  const targets = [
    ".xe/playbooks/p.yaml",
    "parent.yaml",
    ".xe/runs/run-r/journal.jsonl",
    ".xe/actions/new.js",
    "link/new.yaml",
    "docs/../.git/hooks/pre-commit",
    ".claude/settings.json",
    "../outside.txt",
  ];
  const tools = [
    ...targets.flatMap((file_path) => [
      { name: "Read", input: { file_path } },
      { name: "Write", input: { file_path, content: "changed" } },
    ]),
    { name: "Grep", input: { pattern: "nonce|Tidy", output_mode: "content" } },
    { name: "Bash", input: { command: "touch shell.txt" } },
    { name: "Write", input: { file_path: "fine.txt", content: "ok" } },
  ];
  const project = await aiProject([{ "claude-prompt": "Tidy up." }], [{ tools }, "done"], { "parent.yaml": parent });
  symlinkSync(".xe/playbooks", project.path("link"));
  const before = project.read(".xe/playbooks/p.yaml");

  expect((await project.catalyst("run", "parent.yaml", "--run-id", "r")).code).toBe(0);
  expect([project.read(".xe/playbooks/p.yaml"), project.read("parent.yaml")]).toEqual([before, parent]);
  expect([...targets.slice(3), "shell.txt", "fine.txt"].filter(project.exists)).toEqual(["fine.txt"]);
  expect(project.requests[1].last).toContain("denied");
  expect(project.requests[1].last).not.toMatch(/"nonce"|Tidy up|"steps"/);
  expect((await project.catalyst("status", "r", "--json")).json.status).toBe("completed");
});

test("a step gets the tools that it lists, and a pattern narrows one", async () => {
  const tools = ["touch yes", "mkdir no"].map((command) => ({ name: "Bash", input: { command } }));
  const project = await aiProject([{ "claude-prompt": "Go.", tools: ["Bash(touch:*)"] }], [{ tools }, "done"]);
  await project.run();
  expect(project.requests[0].tools).toEqual(["Bash"]);
  expect(["yes", "no"].filter(project.exists)).toEqual(["yes"]);
});

test("a value that looks like a command or a file stays text, and a secret is not sent", async () => {
  const playbook = {
    name: "p",
    secrets: ["TOKEN"],
    inputs: [{ string: "text" }],
    steps: [{ "claude-prompt": "{{text}} {{TOKEN}}" }],
  };
  const project = await aiProject(JSON.stringify(playbook), ["ok"], { "private.txt": "for nobody" });
  await project.start(["run", "p", "-i", "text=/cost @private.txt"], { env: { TOKEN: "hunter2-hunter2" } }).ended;
  expect(project.requests[0].last).toContain("/cost @private.txt ***");
  expect(JSON.stringify(project.requests[0].body)).not.toMatch(/for nobody|hunter2/);
});

test("changing a protected file fails the step, until it is put back", async () => {
  const project = await aiProject(
    [{ "claude-prompt": "Fix it.", tools: ["Bash"], protect: ["test/**"] }],
    [call("Bash", { command: "echo pass > test/a.js" }), "done"],
    { "test/a.js": "strict" },
  );
  expect((await project.run()).json.error).toMatchObject({
    code: "ProtectedFileChanged",
    message: expect.stringContaining("test/a.js"),
  });
  expect((await project.resume()).code).toBe(1);
  project.write("test/a.js", "strict");
  expect((await project.resume()).code).toBe(0);
});

test("a question becomes a wait, and the answer continues the conversation", async () => {
  const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
  const ask = call("AskUserQuestion", {
    questions: [{ question: "Which colour?", header: "Colour", options, multiSelect: false }],
  });
  const project = await aiProject([{ name: "paint", "claude-prompt": "Paint it." }, give("paint")], [ask, "painted"]);

  const { code, json } = await project.run();
  expect([code, json.waiting]).toMatchObject([
    3,
    [{ step: "paint", kind: "question", message: expect.stringMatching(/Which colour[\s\S]*Blue/) }],
  ]);
  expect(project.requests).toHaveLength(1);
  expect((await project.catalyst("approve", "r", "--comment", "Teal", "--json")).json.outputs).toEqual({
    paint: "painted",
  });
  expect(project.requests[1].all).toMatch(/Paint it[\s\S]*Teal/);
});

test("a run killed in its second step goes on with that conversation, and does not send the first again", async () => {
  const project = await aiProject(
    [{ "claude-prompt": "First job." }, { "claude-prompt": "Second job." }],
    ["one", write("half.txt", "x"), { text: "thinking", stream: "stall" }, "two"],
  );
  const { child, ended } = project.start(["run", "p", "--run-id", "r"]);
  await until(() => project.requests.length === 3);
  await new Promise((saved) => setTimeout(saved, 500));
  child.kill("SIGKILL");
  await ended;

  expect((await project.resume()).code).toBe(0);
  expect(project.requests.map(({ all }) => all.includes("First job."))).toEqual([true, false, false, false]);
  expect(project.requests[3].all).toMatch(/Second job[\s\S]*half.txt[\s\S]*stopped before it was done/);
});

test("continue goes on with an earlier step's conversation, pays only for its own part, and starts from a summary if that is gone", async () => {
  const steps = [
    { name: "a", "claude-prompt": "Remember 41." },
    { name: "b", "claude-prompt": "Add one.", continue: "a" },
    { checkpoint: "Go on?" },
    { name: "c", "claude-prompt": "Double it.", continue: "b" },
  ];
  const project = await aiProject(steps, ["ok"]);
  await project.run();
  expect(project.requests[1].all).toMatch(/Remember 41[\s\S]*Add one/);
  const { spending } = (await project.catalyst("status", "r", "--json")).json;
  expect(spending.b.usd).toBeCloseTo(spending.a.usd, 8);

  rmSync(join(project.env.HOME, ".claude", "projects"), { recursive: true });
  expect((await project.catalyst("approve", "r")).code).toBe(0);
  expect(project.requests[2].last).toMatch(/summary[\s\S]*Remember 41.\nIt said: ok[\s\S]*Add one[\s\S]*Double it/);
  expect((await project.catalyst("logs", "r", "c")).stdout).toContain("a new one starts with the full prompt");
});

test.each([
  ["tokens", 200, "tokens=1000"],
  ["usd", 0.05, "usd=5"],
])("an agent stops at its budget in %s, and goes on once that is raised", async (currency, limit, raised) => {
  const tokens = currency === "usd" ? { input: 10_000, output: 10 } : undefined;
  const project = await aiProject(
    [{ name: "work", "claude-prompt": "Work.", model: "claude-sonnet-4-5", budget: { [currency]: limit } }],
    [...["a", "b", "c"].map((file) => ({ ...write(file, "x"), tokens })), { text: "done", tokens }],
  );
  expect((await project.run()).json.waiting).toMatchObject([{ step: "work", kind: "budget" }]);
  expect(project.requests).toHaveLength(2);
  expect((await project.resume()).code).toBe(3);
  expect((await project.resume("--budget", raised)).code).toBe(0);
  const { work } = (await project.catalyst("status", "r", "--json")).json.spending;
  expect(work.tokens).toBe(4 * (tokens ? 10_010 : 110));
  if (tokens) expect(work.usd).toBeCloseTo(4 * (0.03 + 0.00015), 6);
});

test("the subscription's limit is no answer: the run waits, and says until when", async () => {
  const project = await aiProject(
    [{ name: "a", "claude-prompt": "Go." }, give("a")],
    ["Claude AI usage limit reached|4102444800", "real"],
  );
  expect((await project.run()).json.waiting).toMatchObject([
    { kind: "usage-limit", message: expect.stringContaining("2100-01-01T00:00") },
  ]);
  expect((await project.resume()).json.outputs).toEqual({ a: "real" });
});

test.each([
  ["AIResponseEmpty", { text: "" }],
  ["AIResponseTruncated", { text: "It was a dark and", cutOff: true }],
  ["AIProviderError", { status: 400, text: "No such thing" }],
  ["AIAuthenticationFailed", { status: 401 }],
  ["AIRateLimited", { status: 429 }],
  ["AIPromptTimeout", { text: "So", stream: "stall" as const }],
  ["AIMaxTurns", call("Glob", { pattern: "*" })],
])("a reply that is no answer fails the step with %s", async (code, reply) => {
  const limits = { AIPromptTimeout: { inactivityTimeout: "3s" }, AIMaxTurns: { maxTurns: 2 } }[code];
  const project = await aiProject([{ "claude-prompt": "Go.", ...limits }], [reply]);
  const env: Record<string, string> = code === "AIRateLimited" ? { CLAUDE_CODE_MAX_RETRIES: "1" } : {};
  expect((await project.start(["run", "p", "--json"], { env }).ended).json.error).toMatchObject({ code });
});

test("without a sign-in or key, the run is refused before its first step", async () => {
  const project = await aiProject([{ bash: "touch ran" }, { "claude-prompt": "Go." }], ["ok"]);
  const { code, stderr } = await project.start(["run", "p"], { env: { ANTHROPIC_API_KEY: "" } }).ended;
  expect([code, project.exists("ran")]).toEqual([2, false]);
  expect(stderr).toMatch(/no Claude sign-in[\s\S]*auth login/);
});

test("a misspelled schema keyword or step to continue is found before the run", async () => {
  const project = await aiProject(
    [
      { name: "plan", "claude-prompt": "Go.", schema: { type: "object", requried: ["a"] } },
      { "claude-prompt": "On.", continue: "plna" },
    ],
    ["ok"],
  );
  const { diagnostics } = (await project.catalyst("validate", "--json")).json;
  expect(diagnostics.map(({ code }: { code: string }) => code)).toEqual(["InvalidSchema", "UnknownStep"]);
});

test("a subscription's 429 makes the run wait until the limit is lifted", async () => {
  const reset = Math.floor(Date.now() / 1000) + 7200;
  const unified = { status: "rejected", reset: String(reset), "representative-claim": "five_hour" };
  const headers = Object.fromEntries(
    Object.entries(unified).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]),
  );
  const project = await aiProject([{ "claude-prompt": "Go." }], [{ status: 429, headers }]);
  const env = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat01-made-up", CLAUDE_CODE_MAX_RETRIES: "1" };
  const { json } = await project.start(["run", "p", "--json"], { env }).ended;
  expect(json).toMatchObject({
    waiting: [{ kind: "usage-limit", message: expect.stringContaining(new Date(reset * 1000).toISOString()) }],
  });
});

test("doctor says that there is no sign-in, also where no playbook needs one", async () => {
  const project = await aiProject([{ display: "Hello" }], ["ok"]);
  const { code, stdout } = await project.start(["doctor"], { env: { ANTHROPIC_API_KEY: "" } }).ended;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/claude-prompt.*no Claude sign-in/)]);
});
