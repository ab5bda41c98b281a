import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { tempProject } from "@catalyst/test-support";
import { modelServer } from "@catalyst/test-support/model";
import { expect, onTestFinished, test } from "vitest";

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const PING = `export default class {
  async execute(url, context) {
    return { value: { text: await (await context.fetch(url)).text(), timeout: context.timeout } };
  }
}`;

test("HTTP, GitHub and AI steps, and a project's action, use the proxy in the playbook's env", async () => {
  const model = await modelServer(["Hello"]);
  const api = await listen((_, response) => response.end("pong"));
  const asked: string[] = [];
  const proxy = await listen((request, response) => {
    const { url, method, headers } = request;
    asked.push(new URL(url).pathname);
    request.pipe(
      forward(url, { method, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))),
    );
  });
  const steps = [
    { "http-get": `${api}/plain` },
    { "github-api": "/user" },
    ...["claude", "openai", "gemini", "ollama"].map((provider) => ({ "ai-prompt": "Hi", provider, model: "m" })),
    { name: "own", ping: `${api}/own`, timeout: "10m" },
    { "http-get": `${api}/direct`, env: { no_proxy: "*" } },
    { return: "{{own}}" },
  ];
  const project = tempProject(
    { ".xe/actions/ping.mjs": PING, "p.json": JSON.stringify({ name: "p", env: { http_proxy: proxy }, steps }) },
    { ...model.env, NO_PROXY: "", GITHUB_API_URL: api, GITHUB_TOKEN: "made-up-token" },
  );
  const { json, output } = await project.catalyst("run", "p.json", "--json");
  expect(json.outputs, output).toEqual({ text: "pong", timeout: 600_000 });
  expect(asked).toEqual([
    "/plain",
    "/user",
    "/v1/messages",
    "/v1/responses",
    "/v1beta/models/m:streamGenerateContent",
    "/v1/chat/completions",
    "/own",
  ]);
});

test("a model's key does not follow a redirect to another origin", async () => {
  const model = await modelServer(["Hello"]);
  const moved = await listen(({ url }, response) => response.writeHead(307, { location: model.url + url }).end());
  const playbook = "name: p\nsteps: [{ai-prompt: Hi, provider: claude}]";
  await tempProject({ "p.yaml": playbook }, { ...model.env, ANTHROPIC_BASE_URL: moved }).catalyst("run", "p.yaml");
  expect(model.requests.map(({ headers }) => [headers["x-api-key"], "anthropic-version" in headers])).toEqual([
    [undefined, true],
  ]);
});

test("a value cannot lead a file to send out of its folder, and a wrong scheme is found before the run", async () => {
  const project = tempProject({
    "send.yaml":
      "name: send\ninputs: [string: n]\nsteps: [{http-post: 'http://127.0.0.1:1', files: {f: [{path: 'out/{{n}}'}]}}]",
    "typo.yaml": "name: typo\nsteps: [http-get: 'htp://example.test']",
  });
  expect((await project.catalyst("run", "send.yaml", "-i", "n=../send.yaml", "--json")).json.error.code).toBe(
    "PathEscape",
  );
  const { code, output } = await project.catalyst("validate", "typo.yaml", "--strict");
  expect([code, output]).toEqual([0, expect.stringContaining('"htp://example.test" is not an HTTP address')]);
});

test("a GET with saveTo counts as a step that writes, and one without it does not", async () => {
  const api = await listen((_, response) => response.end("name: fetched\nsteps:\n  - bash: touch ran\n"));
  const fetching = (keys) => `name: it\nsteps:\n  - {http-get: "${api}"${keys}}\n  - playbook: ./fetched.yaml`;
  const restoring = (keys) => `name: it
steps:
  - try: [bash: test -e mended]
    finally: [{http-get: "${api}"${keys}}]`;
  const project = tempProject({
    "saves.yaml": fetching(", saveTo: fetched.yaml"),
    "reads.yaml": fetching(""),
    "restores.yaml": restoring(", saveTo: backup.yaml"),
    "looks.yaml": restoring(""),
  });

  expect((await project.catalyst("validate", "reads.yaml")).code).toBe(2);
  expect((await project.catalyst("run", "saves.yaml", "--what-if")).stdout).toContain("changes fetched.yaml");
  expect(project.exists("fetched.yaml")).toBe(false);
  expect((await project.catalyst("run", "saves.yaml")).code).toBe(0);
  expect(project.exists("ran")).toBe(true);

  for (const name of ["restores", "looks"])
    expect((await project.catalyst("run", `${name}.yaml`, "--run-id", name)).code).toBe(1);
  writeFileSync(join(project.root, "mended"), "");
  expect((await project.catalyst("resume", "restores")).stderr).toContain("HandlerRan");
  expect((await project.catalyst("resume", "looks")).code).toBe(0);
});
