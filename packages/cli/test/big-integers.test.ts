import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createCatalyst } from "@catalyst/cli";
import { CLI, tempProject, until } from "@catalyst/test-support";
import { modelServer } from "@catalyst/test-support/model";
import { pageServer } from "@catalyst/test-support/ways-in";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";

const ID = "9007199254740993123";

/** It answers every request with `reply`. */
async function serve(reply: string) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
    response.writeHead(200, { "content-type": "application/json" }).end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test("an id from a reply is deleted by the same digits after a pause, and is shown with them", async () => {
  const { url, requests } = await serve(`{"id": ${ID}}`);
  const project = tempProject(
    {
      "p.yaml": `name: p
outputs: {id: number}
steps:
  - {name: made, http-post: "${url}/items", body: {parent: ${ID}}}
  - {var: id, value: "{{made.bodyAsJson.id}}"}
  - checkpoint: Delete {{id}}?
  - {http-delete: "${url}/items/{{id}}", headers: {X-Id: "{{id}}"}}
  - {github-api: "/items/{{id}}", name: found, method: PATCH, query: {id: "{{id}}"}, body: {id: "{{id}}"}}
  - {file-write: note.md, content: "{{found.body.id}}", frontMatter: {id: "{{id}}"}}`,
    },
    { GITHUB_API_URL: url, GITHUB_TOKEN: "made-up-token" },
  );
  expect((await project.catalyst("run", "p.yaml", "--run-id", "r")).output).toContain(`Delete ${ID}?`);
  expect((await project.catalyst("approve", "r", "--json")).stdout).toContain(`"id": ${ID}`);
  expect(requests).toEqual([
    `POST /items {"parent":${ID}}`,
    `DELETE /items/${ID}`,
    `PATCH /items/${ID}?id=${ID} {"id":${ID}}`,
  ]);
  expect(project.read("note.md")).toContain(`---\nid: ${ID}\n---\n${ID}`);
  expect((await project.catalyst("status", "r", "--steps", "--json")).stdout).toContain(`"id": ${ID}`);

  const saved = await project.catalyst("test", "--from-run", "r");
  const tested = await project.catalyst("test");
  expect([saved.code, tested.code], saved.output + tested.output).toEqual([0, 0]);
  expect(project.read("p.test.yaml")).toContain(`id: ${ID}`);
});

test("any integers go from each reader, through the journal, to each writer", async () => {
  const near = (power: bigint) => fc.bigInt({ min: 2n ** power - 50n, max: 2n ** power + 50n });
  const round = fc.bigInt({ min: 1n, max: 999n }).map((digits) => digits * 10n ** 19n);
  const any = fc.oneof(fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }), near(53n), near(63n), round);
  const ids = fc.sample(any, { seed: 18, numRuns: 200 });
  const list = `[${ids}]`;
  const { url } = await serve(list);
  const model = await modelServer([list]);
  const readers = {
    json: "name: json, json-read: in.json",
    yaml: "name: yaml, yaml-read: in.json",
    written: `var: written, value: ${list}`,
    parsed: 'var: parsed, value: "${{ JSON.parse(reply.body) }}"',
    replied: 'var: replied, value: "{{reply.bodyAsJson}}"',
    csv: 'var: csv, value: "${{ rows.map((row) => Number(row.id)) }}"',
    model: "name: model, ai-prompt: List them., provider: openai, schema: {type: array, items: {type: integer}}",
    printed: "name: printed, bash: cat in.json, output: json",
    scripted: `name: scripted, script: "set('seen', JSON.stringify({{json}})); return get('json')"`,
  };
  const names = [...Object.keys(readers), "given", "filed"];
  const writers = names.map((name) => `{json-write: out/${name}.json, value: "{{${name}}}", pretty: false}`);
  const steps = [
    `{name: reply, http-get: "${url}"}`,
    "{name: rows, csv-read: in.csv}",
    ...Object.values(readers).map((step) => `{${step}}`),
    "checkpoint: Go on?",
    ...writers,
    '{yaml-write: out.yaml, value: "{{json}}"}',
    `{csv-write: out.csv, rows: "\${{ json.map((id) => ({ id })) }}"}`,
    '{file-write: seen.txt, content: "{{seen}}"}',
  ];
  const csv = `id\n${ids.join("\n")}\n`;
  const playbook = `name: p\ninputs: [list: given, list: filed]\nsteps:\n${steps.map((step) => `  - ${step}\n`).join("")}`;
  const project = tempProject(
    { "p.yaml": playbook, "in.json": list, "in.csv": csv, "inputs.json": `{"filed": ${list}}` },
    model.env,
  );

  const paused = await project.catalyst(
    "run",
    "p.yaml",
    "-i",
    `given=${list}`,
    "--inputs",
    "inputs.json",
    "--run-id",
    "r",
  );
  expect(paused.code, paused.output).toBe(3);
  const ended = await project.catalyst("approve", "r");
  expect(ended.code, ended.output).toBe(0);
  for (const name of names) expect(project.read(`out/${name}.json`), name).toBe(list);
  expect(project.read("out.yaml")).toBe(ids.map((id) => `- ${id}\n`).join(""));
  expect([project.read("out.csv"), project.read("seen.txt")]).toEqual([csv, list]);
});

const ECHO = { ".xe/playbooks/echo.yaml": "name: echo\ninputs: [number: id]\nsteps: [return: {id: '{{id}}'}]" };

test("a project's action gets the digits as text, unless it takes big integers, and may give one", async () => {
  const action = (takes: boolean) => `export default class {
    takesBigIntegers = ${takes};
    async execute({ ids }, { variables }) {
      return { value: [ids[0], variables.get("id"), ${ID}n] };
    }
  }`;
  const steps = ["plain", "exact"].map((name) => `{name: ${name}, ${name}: {ids: [${ID}]}}`);
  const project = tempProject({
    ".xe/actions/plain.mjs": action(false),
    ".xe/actions/exact.mjs": action(true),
    "p.yaml": `name: p\ninputs: [number: id]\nsteps: [${steps}, {file-write: out, content: "{{plain}} {{exact}}"}]`,
  });
  await project.catalyst("run", "p.yaml", "-i", `id=${ID}`);
  expect(project.read("out")).toBe(`["${ID}","${ID}",${ID}] [${ID},${ID},${ID}]`);
});

test("an embedder gives and gets a bigint", async () => {
  const { root, env } = tempProject(ECHO);
  const catalyst = await createCatalyst({ root, env });
  onTestFinished(() => catalyst.close());
  expect((await catalyst.run("echo", { id: BigInt(ID) })).outputs).toEqual({ id: BigInt(ID) });
});

test("MCP reads and writes the digits", async () => {
  const { root, env } = tempProject(ECHO);
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: root, env });
  const call = `{"name": "run", "arguments": {"playbook": "echo", "inputs": {"id": ${ID}}, "wait": 50}}`;
  server.stdin.end(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": ${call}}\n`);
  const reply = await text(server.stdout);
  expect(reply).toContain(`"outputs":{"id":${ID}}`);
  expect(JSON.parse(reply).result.content[0].text).toContain(`"id": ${ID}`);
});

test("the page's server reads and writes the digits", async () => {
  const { url } = await pageServer(tempProject(ECHO));
  const body = `{"playbook": "echo", "inputs": {"id": ${ID}}}`;
  const { runId } = await (await fetch(new URL(`/api/start${url.search}`, url), { method: "POST", body })).json();
  const report = async () => (await fetch(new URL(`/api/run${url.search}&run=${runId}`, url))).text();
  await until(async () => (await report()).includes('"status":"completed"'));
  expect(await report()).toContain(`"outputs":{"id":${ID}}`);
});

test("a secret that is a big integer is in no file of the run, and is whole after a pause", async () => {
  const project = tempProject({
    "pin.json": `{"pin": ${ID}}`,
    "p.yaml":
      "name: p\nsteps: [{name: key, json-read: pin.json, secret: true}, {var: copy, value: '{{key.pin}}'}, checkpoint: Go?, {json-write: out.json, value: ['{{copy}}'], pretty: false}]",
  });
  await project.catalyst("run", "p.yaml", "--run-id", "r");
  expect(project.read(".xe/runs/run-r/journal.jsonl") + project.read(".xe/runs/run-r.json")).not.toContain(
    ID.slice(0, 15),
  );
  await project.catalyst("approve", "r");
  expect(project.read("out.json")).toBe(`[${ID}]`);
});

test("a property that holds a double refuses an integer that it would round", async () => {
  const project = tempProject({
    "p.yaml": "name: p\ninputs: [string: n]\nsteps: [{http-get: 'http://127.0.0.1:1', retries: '{{n}}'}]",
  });
  const { json } = await project.catalyst("run", "p.yaml", "-i", `n=${ID}`, "--json");
  expect(json.error).toMatchObject({
    code: "InvalidConfig",
    message: expect.stringContaining(`all the digits of ${ID}`),
  });
});
