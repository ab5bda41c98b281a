import { AGENT_NAMES, agentOf, agentProject, hasAgent } from "@catalyst/test-support/agents";
import { write } from "@catalyst/test-support/model";
import { expect, test } from "vitest";
import { aiProject, give } from "../project.js";

const ask = (config: object) => [
  { name: "a", "ai-prompt": "Name it.", provider: "ollama", model: "first", ...config },
  give("a"),
];
const limited = (seconds: number) => ({ status: 429, headers: { "retry-after": String(seconds) } });
const atOnce = { "retry-after": "0" };

test.each([
  ["an outage", { status: 503, headers: atOnce }],
  ["a missing model", { status: 404, text: "model 'first' not found" }],
  ["a stream that breaks off", { text: "Ha", stream: "drop" as const }],
  ["a quota", { status: 400, text: "Your credit balance is too low." }],
])("at %s the fallback takes over, and also gets the repair", async (_what, reply) => {
  const project = await aiProject(
    ask({ fallback: [{ model: "second" }], gates: [{ expression: "a === 'good'" }] }),
    ({ model, all }) => (model === "first" ? reply : all.includes("not done yet") ? "good" : "bad"),
  );
  expect((await project.run()).json.outputs).toEqual({ a: "good" });
  expect(project.requests.map(({ model }) => model).join()).toMatch(/^(first,)+second,second$/);
});

test.each([400, 401])("a %i is a mistake to put right, and nobody takes over", async (status) => {
  const project = await aiProject(ask({ fallback: [{ model: "second" }] }), [{ status }]);
  expect((await project.run()).code).toBe(1);
  expect(project.requests.map(({ model }) => model)).toEqual(["first"]);
});

test("when nobody is to be had, the run waits for the limit that ends first, and goes on with that agent", async () => {
  let open = false;
  const fallback = [{ model: "second" }, { use: "qwen" }, { model: "gone" }];
  const project = await aiProject(ask({ fallback }), ({ model }) =>
    open ? model : model === "gone" ? { status: 404 } : limited(model === "first" ? 7200 : 3600),
  );
  const { json, stderr } = await project.run();
  expect(json.waiting).toMatchObject([{ kind: "usage-limit" }]);
  expect(stderr).toContain('As a fallback: The agent "qwen" is not on the PATH');
  open = true;
  expect((await project.resume()).json.outputs).toEqual({ a: "second" });
});

test("a size goes along to a fallback, which is told what was done", async () => {
  const step = { provider: "openai", model: "small", tools: ["Write"], fallback: [{ provider: "gemini" }] };
  const project = await aiProject(
    ask(step),
    ({ api, afterTool }) =>
      api === "gemini"
        ? "done"
        : afterTool
          ? { status: 429, text: "You exceeded your current quota.", headers: atOnce }
          : write("half.txt", "x"),
    {
      ".xe/config.yaml": "ai: {models: {small: {gemini: tiny}}}",
    },
  );
  expect((await project.run()).json.outputs).toEqual({ a: "done" });
  expect([project.requests[0], project.requests.at(-1)]).toMatchObject([
    { model: "gpt-6-luna" },
    { model: "tiny", last: expect.stringMatching(/Name it[\s\S]*Write half.txt/) },
  ]);
});

test.skipIf(!AGENT_NAMES.every(hasAgent))(
  "each real agent hands the step on at a missing model, and Codex at a 500",
  async () => {
    const [use, ...others] = AGENT_NAMES;
    const fallback = [...others.map((name) => ({ use: name })), { provider: "ollama" }];
    const playbook = { name: "p", steps: [{ name: "a", agent: "Go.", use, fallback }, give("a")] };
    const CODEX_CONFIG = JSON.stringify({
      model_providers: { catalyst: { request_max_retries: 0, stream_max_retries: 0 } },
    });
    const project = await agentProject(
      AGENT_NAMES,
      (request) => {
        if (!agentOf(request)) return "ok";
        const text =
          request.api === "anthropic" ? `model: ${request.model}` : `The model ${request.model} does not exist`;
        return agentOf(request) === "codex" ? { status: 500 } : { status: 404, text };
      },
      { files: { "p.yaml": JSON.stringify(playbook) }, env: { CODEX_CONFIG } },
    );
    const { json, stderr } = await project.catalyst("run", "p.yaml", "--json");
    expect(json.outputs, stderr).toEqual({ a: "ok" });
    expect([...new Set(project.requests.map(agentOf))]).toEqual([...AGENT_NAMES, undefined]);
    expect((await project.catalyst("status", json.runId, "--json")).json.spending.a).toEqual({
      tokens: 110,
      usd: null,
    });
  },
);
