import { spawnSync } from "node:child_process";
import { until } from "@catalyst/test-support";
import { call, modelServer, write } from "@catalyst/test-support/model";
import { describe, expect, test } from "vitest";
import { aiProject, give } from "../project.js";

const ask = (config: object = {}) => [{ name: "a", "ai-prompt": "Name it.", ...config }, give("a")];

test("each provider is reached at its own address with its own key, with no tools, and its price is unknown unless set", async () => {
  const providers = ["claude", "openai", "gemini", "ollama", "mine"];
  const steps = providers.map((provider) => ({ name: provider, "ai-prompt": "Hi.", provider, maxTokens: 50 }));
  const project = await aiProject([...steps, give("mine")], ({ api }) => `from ${api}`);
  const { url, env } = project.server;
  const ai = {
    providers: { mine: { baseUrl: `${url}/v1`, apiKeyEnv: "MY_KEY", model: "m1" } },
    prices: { m1: { input: 1000, output: 10_000 } },
  };
  project.write(".xe/config.yaml", JSON.stringify({ ai }));

  const { json } = await project.start(["run", "p", "--json"], { env: { MY_KEY: "my-made-up-key" } }).ended;
  expect(json.outputs).toEqual({ mine: "from openai" });
  expect(
    project.requests.map(({ api, tools, headers }) => [
      api,
      tools.length,
      headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization,
    ]),
  ).toEqual([
    ["anthropic", 0, env.ANTHROPIC_API_KEY],
    ["responses", 0, `Bearer ${env.OPENAI_API_KEY}`],
    ["gemini", 0, env.GEMINI_API_KEY],
    ["openai", 0, undefined],
    ["openai", 0, "Bearer my-made-up-key"],
  ]);
  expect((await project.catalyst("status", json.runId, "--json")).json.spending).toMatchObject({
    gemini: { tokens: 110, usd: expect.closeTo(0.0001125, 9) },
    ollama: { tokens: 110, usd: null },
    mine: { usd: 0.2 },
  });
  expect((await project.catalyst("status", json.runId)).stdout).toMatch(/ollama.*110 tokens, cost unknown/);
});

test("claude goes through the Agent SDK when the project lists tools, or when there is a token and no API key", async () => {
  const project = await aiProject(ask(), ["plain", write("made.txt", "x"), "with tools"]);
  const env = { ANTHROPIC_API_KEY: "", ANTHROPIC_AUTH_TOKEN: "made-up-token" };
  expect((await project.start(["run", "p", "--json"], { env }).ended).json.outputs).toEqual({ a: "plain" });
  expect(project.requests[0]).toMatchObject({
    tools: [],
    headers: { "user-agent": expect.stringContaining("claude-cli") },
  });

  project.write(".xe/config.yaml", "ai: {tools: [Write]}");
  expect((await project.run()).json.outputs).toEqual({ a: "with tools" });
  expect(project.read("made.txt")).toBe("x");
});

test("context reads a file only where the author wrote its path, and the owner is the role", async () => {
  const context = {
    product: "{{xe://product}}",
    notes: "docs/notes.md",
    page: "docs/{{page}}.md",
    given: "{{file}}",
    out: "docs/../{{file}}x",
    list: [1, 2],
  };
  const inputs = [
    { string: "file", default: "private.txt" },
    { string: "page", default: "faq" },
  ];
  const project = await aiProject(
    JSON.stringify({ name: "p", owner: "Architect", inputs, steps: ask({ context }) }),
    ["ok"],
    {
      ".xe/product.md": "PRODUCT",
      "docs/notes.md": "\uFEFFNOTES\r\n",
      "docs/faq.md": "FAQ",
      "private.txt": "HIDDEN",
    },
  );
  await project.run();
  expect(project.requests[0].last).toMatch(
    /PRODUCT[\s\S]*>\nNOTES\n<[\s\S]*FAQ[\s\S]*private.txt[\s\S]*\[1,2\][\s\S]*Name it/,
  );
  expect(project.requests[0].last).not.toContain("HIDDEN");
  expect(JSON.stringify(project.requests[0].body.system)).toContain("Architect");
});

test("an answer that breaks the schema goes back with the errors, and JSON in a fence is read", async () => {
  const schema = { type: "object", required: ["size"], properties: { size: { enum: ["S", "L"] } } };
  const project = await aiProject(ask({ schema }), ['{"size": "M"}', 'Sorry.\n```json\n{"size": "L"}\n```']);
  expect((await project.run()).json.outputs).toEqual({ a: { size: "L" } });
  expect(project.requests[1].last).toContain('/size must be equal to one of the allowed values: ["S","L"]');
  expect(project.requests[1].all).toContain('{"size": "M"}');
});

test("the schema, outputs and gates share one count of attempts", async () => {
  const project = await aiProject(ask({ schema: { type: "number" }, outputs: ["x.md"], attempts: 4 }), [
    "1",
    "no",
    "2",
    "no",
  ]);
  expect((await project.run()).json.error.code).toBe("AISchemaMismatch");
  expect(project.requests.map(({ last }) => /there is no x.md|not JSON|$/.exec(last)?.[0])).toEqual([
    "",
    "there is no x.md",
    "not JSON",
    "there is no x.md",
  ]);
});

test("with return alone, JSON becomes data and other text stays text; without it, all stays text", async () => {
  const steps = [
    { name: "a", "ai-prompt": "1", return: "a list" },
    { name: "b", "ai-prompt": "2", return: "a word" },
    { name: "c", "ai-prompt": "3" },
  ];
  const project = await aiProject(
    [...steps, { return: { all: ["{{a}}", "{{b}}", "{{c}}"] } }],
    ["```\n[1]\n```", "word", "[1]"],
  );
  expect((await project.run()).json.outputs.all).toEqual([[1], "word", "[1]"]);
});

test("another provider's model works with the listed tools, inside the same fence, and can ask", async () => {
  const tools = [
    { name: "Write", input: { file_path: ".xe/playbooks/p.yaml", content: "" } },
    { name: "Edit", input: { file_path: "a.txt", old_string: "old", new_string: "$& new" } },
    { name: "Grep", input: { pattern: "Name it" } },
    { name: "Bash", input: { command: "touch shell" } },
  ];
  const project = await aiProject(
    ask({ provider: "openai", tools: ["Write", "Edit", "Grep", "AskUserQuestion"] }),
    [{ tools }, call("AskUserQuestion", { questions: [{ question: "More?" }] }), "done"],
    { "a.txt": "old", "b.txt": "Name it" },
  );
  expect((await project.run()).json.waiting).toMatchObject([{ kind: "question", message: "More?" }]);
  expect((await project.catalyst("approve", "r", "--comment", "No more", "--json")).json.outputs).toEqual({
    a: "done",
  });
  expect([project.read("a.txt"), project.exists("shell")]).toEqual(["$& new", false]);
  expect(project.requests[1].last).toMatch(/denied[\s\S]*b.txt:1:Name it/);
  expect(project.requests[1].last).not.toContain("p.yaml:1");
  expect(project.requests[2].last).toContain("No more");
});

test("parallel steps and a child share the playbook's budget: none starts past it, and finished results are kept", async () => {
  const steps = [
    {
      name: "all",
      "for-each": "n",
      in: [1, 2, 3, 4, 5],
      maxParallel: 2,
      steps: [{ playbook: "child", inputs: { n: "{{n}}" } }],
    },
  ];
  const child = {
    name: "child",
    inputs: [{ number: "n" }],
    steps: [{ "ai-prompt": "Item {{n}}", provider: "openai" }],
  };
  const project = await aiProject(JSON.stringify({ name: "p", budget: { tokens: 100 }, steps }), ["ok"], {
    ".xe/playbooks/child.yaml": JSON.stringify(child),
  });
  expect((await project.run()).json.waiting[0]).toMatchObject({ kind: "budget" });
  expect(project.requests.length).toBeLessThanOrEqual(2);
  expect((await project.resume("--budget", "tokens=1000")).code).toBe(0);
  expect(project.requests.map(({ last }) => last).sort()).toEqual([1, 2, 3, 4, 5].map((n) => `Item ${n}`));
});

test("a run killed in its second step resumes without sending the first again", async () => {
  const project = await aiProject(
    [{ "ai-prompt": "First" }, { "ai-prompt": "Second" }],
    ["one", { stream: "stall" }, "two"],
  );
  const { child, ended } = project.start(["run", "p", "--run-id", "r"]);
  await until(() => project.requests.length === 2);
  child.kill("SIGKILL");
  await ended;
  expect((await project.resume()).code).toBe(0);
  expect(project.requests.map(({ all }) => all)).toEqual(["First", "Second", "Second"]);
});

describe.each(["claude", "openai", "gemini", "ollama"])("with %s", (provider) => {
  test("a reply that is no answer fails the step, and says which kind it was", async () => {
    const replies = {
      AIResponseEmpty: { text: " " },
      AIResponseTruncated: { text: "It was", cutOff: true },
      AIProviderError: { text: "Half an ans", stream: "drop" as const },
      AIAuthenticationFailed: { status: 401 },
      AIRateLimited: { status: 429, headers: { "retry-after": "0" } },
      AIPromptTimeout: { text: "So", stream: "stall" as const },
    };
    const step = {
      "ai-prompt": "{{code}}",
      provider,
      inactivityTimeout: "${{ code === 'AIPromptTimeout' ? 500 : 60000 }}",
    };
    const tried = { try: [step], catch: [{ code: "default", steps: [{ display: "got {{$error.code}}" }] }] };
    const project = await aiProject(
      [{ "for-each": "code", in: Object.keys(replies), steps: [tried] }],
      ({ last }) => replies[last as keyof typeof replies],
    );
    const { output } = await project.catalyst("run", "p");
    expect(output.match(/(?<=^got )\w+/gm)).toEqual(Object.keys(replies));
  });
});

test("a 429 is tried again, and one that names a late time makes the run wait", async () => {
  const limited = (after: string) => ({ status: 429, headers: { "retry-after": after } });
  const project = await aiProject(ask(), [limited("0"), limited("3600"), limited("3600"), "at last"]);
  expect((await project.run()).json.waiting).toMatchObject([{ kind: "usage-limit" }]);
  expect((await project.resume()).json.outputs).toEqual({ a: "at last" });
});

test("an unknown provider or a missing key refuses the run, and only warns for a step that may not run", async () => {
  const steps = [
    { "ai-prompt": "a", provider: "opnai" },
    { "ai-prompt": "b", provider: "gemini", when: "1 > 2" },
  ];
  const project = await aiProject(steps, ["ok"]);
  const { code, stderr } = await project.start(["run", "p"], { env: { GEMINI_API_KEY: "" } }).ended;
  expect([code, project.requests.length]).toEqual([2, 0]);
  expect(stderr).toMatch(/AIProviderNotFound[\s\S]*Did you mean "openai"[\s\S]*export GEMINI_API_KEY/);
});

test("the answer of a secret step is in none of the run's files", async () => {
  const steps = [
    { name: "a", "ai-prompt": "Make one up.", secret: true },
    { bash: "printf %s {{a}} > got" },
    { checkpoint: "Stay" },
  ];
  const project = await aiProject(steps, ["correct-horse-battery"]);
  expect((await project.run()).output).not.toContain("correct-horse");
  expect(project.read("got")).toBe("correct-horse-battery");
  expect(spawnSync("grep", ["-rl", "correct-horse", project.path(".xe")], { encoding: "utf8" }).stdout).toBe("");
});

test("each provider gets the schema, the effort and the system prompt in its own form", async () => {
  const schema = {
    type: "object",
    required: ["size"],
    properties: { size: { type: "number" } },
    additionalProperties: false,
  };
  const steps = ["claude", "openai", "gemini", "ollama"].map((provider) => ({
    "ai-prompt": "Hi.",
    provider,
    schema,
    effort: "low",
    system: "Be brief.",
  }));
  const project = await aiProject(steps, ['{"size": 1}']);
  expect((await project.run()).code).toBe(0);
  expect(project.requests.map(({ body }) => body)).toMatchObject([
    { output_config: { effort: "low", format: { type: "json_schema", schema } } },
    { reasoning: { effort: "low" }, store: false, text: { format: { type: "json_schema", strict: true, schema } } },
    { generationConfig: { responseMimeType: "application/json", thinkingConfig: { thinkingLevel: "low" } } },
    { reasoning_effort: "low", response_format: { type: "json_schema", json_schema: { schema } } },
  ]);
  for (const { system } of project.requests) expect(system).toContain("Be brief.");
});

test("a server with neither the Responses API nor structured output is asked without them", async () => {
  const schema = { type: "object", properties: { size: { type: "number" } } };
  const project = await aiProject(ask({ provider: "openai", schema }), ({ api, body }) =>
    api === "responses" ? { status: 404 } : body.response_format ? { status: 400 } : '{"size": 1}',
  );
  expect((await project.run()).json.outputs).toEqual({ a: { size: 1 } });
});

test("a schema with an open map is left to the prompt, since a provider would close it", async () => {
  const project = await aiProject(ask({ schema: { type: "object", additionalProperties: { type: "number" } } }), [
    '{"any": 1}',
  ]);
  expect((await project.run()).json.outputs).toEqual({ a: { any: 1 } });
  expect(project.requests[0].body.output_config?.format).toBeUndefined();
});

test.each([
  [{}, "holds 4096"],
  [{ "/api/show": { parameters: "stop <end>\nnum_ctx 2048" } }, "holds 2048"],
  [{ "/api/ps": { models: [{ name: "llama3.2:latest", context_length: 32_768 }] } }, undefined],
])("a long prompt to an Ollama that answers %j warns that it %s", async (pages, warning) => {
  const server = await modelServer(["ok"], { pages });
  const project = await aiProject([{ "ai-prompt": "word ".repeat(5000), provider: "ollama" }], []);
  const { code, stderr } = await project.start(["run", "p"], { env: server.env }).ended;
  expect([code, /holds \d+/.exec(stderr)?.[0]]).toEqual([0, warning]);
});
