import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { aiProject, give } from "../project.js";

const AGENT = `"${process.execPath}" "${fileURLToPath(new URL("scripted-agent.mjs", import.meta.url))}"`;

async function agentProject(step: object, turns: object[], files = {}) {
  const project = await aiProject([{ name: "a", agent: "Do it.", command: AGENT, ...step }, give("a")], [], {
    "script.json": JSON.stringify(turns),
    ...files,
  });
  return { ...project, heard: () => project.lines("heard.jsonl").map((line) => JSON.parse(line)) };
}

test.each(["", "'--can load'"])(
  "a gate's failure goes back to the same session of an agent started with [%s]",
  async (flag) => {
    const project = await agentProject({ command: `${AGENT} ${flag}`, gates: [{ "file-exists": "out.txt" }] }, [
      { say: "done", usd: 0.25 },
      { write: ["out.txt"], say: "really done", usd: 0.75 },
    ]);
    expect((await project.run()).json.outputs).toEqual({ a: "really done" });
    const [first, second] = project.heard();
    expect(second).toMatchObject({ sessionId: first.sessionId, prompt: expect.stringContaining("out.txt") });
    expect(() => process.kill(second.pid, 0)).toThrow("ESRCH");
    expect((await project.catalyst("status", "r", "--json")).json.spending.a.usd).toBe(0.75);
  },
);

test("an agent is allowed only the step's tools, one call at a time, and none of the workflow's files", async () => {
  const project = await agentProject({}, [
    { write: [".xe/actions/a.js", "fine"], permit: ["edit", "execute"], say: "ok" },
  ]);
  await project.run();
  expect([".xe/actions/a.js", "fine"].filter(project.exists)).toEqual(["fine"]);
  expect(project.heard().flatMap(({ outcome }) => outcome?.optionId ?? [])).toEqual(["allow_once", "reject_once"]);
});

test("an agent that has forgotten its question gets the full prompt with the answer", async () => {
  const project = await agentProject({}, [{ ask: "Which port?", stop: "cancelled" }, { say: "ok" }]);
  expect((await project.run()).json.waiting).toMatchObject([{ kind: "question", message: "Which port?" }]);
  expect((await project.catalyst("approve", "r", "--comment", "8080")).code).toBe(0);
  expect(project.heard()[1].prompt).toMatch(/Do it[\s\S]*Which port[\s\S]*8080/);
});

test.each([
  [{ code: "AgentFailed", message: expect.stringMatching(/code 7:\nout of memory/) }, { die: "out of memory" }, {}],
  [{ code: "AIResponseTruncated" }, { say: "It was", stop: "max_tokens" }, {}],
  [{ code: "AIPromptTimeout" }, { stall: true }, { inactivityTimeout: 1500 }],
  [{ code: "MissingDependency" }, {}, { command: "no-such-agent", errorPolicy: "Stop" }],
  [{ code: "AgentFailed" }, {}, { command: "./no-such-agent" }],
])("an agent that gives no answer is %j", async (error, turn, step) => {
  const { json, stderr } = await (await agentProject(step, [turn])).run();
  if (error.code === "MissingDependency") expect(stderr).toContain("not on the PATH");
  else expect(json.error).toMatchObject(error);
});

const toolCall = (kind: string, rawInput: object) => [
  { sessionUpdate: "tool_call", toolCallId: "1", title: "Tool", kind, status: "pending", rawInput: {} },
  { sessionUpdate: "tool_call_update", toolCallId: "1", rawInput },
  { sessionUpdate: "tool_call_update", toolCallId: "1", status: "completed" },
];

test.each([
  ["runs a shell", toolCall("execute", { command: "make all" }), /Bash/],
  ["edits its playbook", toolCall("edit", { path: ".xe/playbooks/p.yaml" }), /belongs to the workflow/],
  ["edits an agent's settings", toolCall("edit", { path: "web/.opencode/plugins/a.js" }), /configures the agent/],
])("an agent that %s without asking fails the step", async (_what, updates, why) => {
  const project = await agentProject({}, [{ updates, say: "done" }]);
  expect((await project.run()).json.error).toMatchObject({
    code: "AgentOverstepped",
    message: expect.stringMatching(why),
  });
});

test("a tool's input that comes in a later update is in the transcript, and narration is not in the value", async () => {
  const narration = {
    sessionUpdate: "agent_message_chunk",
    messageId: "1",
    content: { type: "text", text: "Let me see." },
  };
  const project = await agentProject({ tools: ["Bash"] }, [
    { updates: [...toolCall("execute", { command: "make all" }), narration], say: "Built." },
  ]);
  const { json, stderr } = await project.run();
  expect([json.outputs, stderr]).toEqual([{ a: "Built." }, expect.stringContaining("→ Tool make all\n")]);
});

test("an agent that edits a Latin-1 file through us keeps its other bytes", async () => {
  const project = await agentProject({}, [{ edit: [{ path: "menu.txt", from: "tea", to: "thé" }], say: "ok" }], {
    "menu.txt": Buffer.from("café\r\ntea\r\n", "latin1"),
  });
  await project.run();
  expect(readFileSync(project.path("menu.txt"))).toEqual(Buffer.from("café\r\nthé\r\n", "latin1"));
});

test.each(["model", "effort", "system"])("an agent that has nothing for %s is not sent the prompt", async (key) => {
  const project = await agentProject({ [key]: "high" }, [{ say: "ok" }]);
  expect((await project.run()).json.error).toMatchObject({
    code: "AIOptionNotSupported",
    message: expect.stringContaining(key),
  });
  expect(project.heard()).toEqual([]);
});
