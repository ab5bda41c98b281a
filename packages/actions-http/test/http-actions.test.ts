import dns from "node:dns";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { DEFAULT_LIMITS, usable } from "@catalyst/definition";
import { createNodeHost } from "@catalyst/host";
import { scratchFolder } from "@catalyst/test-support";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

const status =
  (code, headers = {}, body = "") =>
  (response) =>
    response.writeHead(code, headers).end(body);
const drop = (response) => response.destroy();
const NOW = { "retry-after": "0" };

/** A loopback server that gives these replies in turn, and then the last for ever. */
async function serve(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
    replies[Math.min(requests.length, replies.length) - 1](response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/x`, requests };
}

async function call(method, config, more = {}) {
  const action = ACTION_REGISTRY[`http-${method}`];
  expect(action.validate(config)).toBe(true);
  const logs = [];
  const log = (message) => logs.push(message);
  const context = {
    signal: new AbortController().signal,
    limits: DEFAULT_LIMITS,
    fetch: createNodeHost({ env: {} }).fetch,
    logger: { verbose: log, warning: log },
    ...more,
  };
  return { ...(await new (await action.load())().execute(config, context)), logs };
}

describe("the request", () => {
  const form = "application/x-www-form-urlencoded";
  test.each([
    ["post", { body: { a: 'é"' } }, '{"a":"é\\""}', "application/json"],
    ["put", { body: "a=b" }, "a=b", "text/plain; charset=utf-8"],
    ["patch", { body: false, headers: { "Content-Type": "a/b", "Content-Length": 1 } }, "false", "a/b"],
    [
      "post",
      { body: { a: "b&c=d", n: [1, 2] }, contentType: form, headers: { "content-type": "a/b" } },
      "a=b%26c%3Dd&n=1&n=2",
      form,
    ],
    ["delete", {}, "", undefined],
    ["get", {}, "", undefined],
  ])("of %s with %j", async (method, config, body, type) => {
    const { url, requests } = await serve(status(204));
    expect((await call(method, { url, ...config })).value).toMatchObject({ status: 204, body: "", bodyAsJson: null });
    expect(requests.map((each) => [each.method, each.body, each.headers["content-type"]])).toEqual([
      [method.toUpperCase(), body, type],
    ]);
  });

  test.each([
    { headers: { a: "hidden\r\nX-Extra: 1" } },
    { headers: { "a: b\nc": "hidden" } },
    { headers: { a: "hidden€" } },
    { contentType: "hidden\nb: c" },
  ])("with %j is refused before it is sent, without showing the value", async (config) => {
    const { url, requests } = await serve(status(200));
    const error = await call("post", { url, ...config }).catch((thrown) => thrown);
    expect([error.code, error.message.includes("hidden"), requests]).toEqual(["HttpInvalidHeader", false, []]);
  });

  test("takes a header from a command's output, and a login from the address, which no message shows", async () => {
    const { url, requests } = await serve(status(401));
    const { error } = await call("get", {
      url: `${url.replace("//", "//me:p%40ss@")}?key=hidden`,
      headers: { "X-Id": "7\n" },
    });
    expect(requests[0].headers).toMatchObject({ "x-id": "7", authorization: `Basic ${btoa("me:p@ss")}` });
    expect(error.message).toBe(`GET ${url} was answered with status 401.`);
  });

  test.each(["", "/path", "data:,text"])("to %j is refused", async (url) => {
    await expect(call("get", { url })).rejects.toMatchObject({ code: "HttpInvalidUrl" });
  });

  test("follows a redirect with its body, and leaves its authorization at the first origin", async () => {
    const other = await serve(status(200));
    const { url } = await serve(status(307, { location: other.url }));
    expect((await call("post", { url, body: "b", headers: { Authorization: "a" } })).error).toBeUndefined();
    expect(other.requests.map(({ body, headers }) => [body, headers.authorization])).toEqual([["b", undefined]]);
  });
});

describe("the reply", () => {
  test("has its status, headers, text and data", async () => {
    const { url } = await serve(
      status(201, { "Set-Cookie": ["a=1", "b=2"], "content-encoding": "gzip" }, gzipSync('\uFEFF{"id":1}')),
    );
    const expected = { status: 201, headers: { "set-cookie": "a=1, b=2" }, body: '{"id":1}', bodyAsJson: { id: 1 } };
    expect((await call("get", { url, timeout: "30d" })).value).toMatchObject(expected);
  });

  test("is read in its charset, and is an error to use if it is not text", async () => {
    const { url } = await serve(
      status(200, { "content-type": "text/html; charset=ISO-8859-1" }, Buffer.of(0xe9)),
      status(200, {}, Buffer.of(0xe9)),
    );
    expect((await call("get", { url })).value.body).toBe("é");
    const { value } = await call("get", { url });
    expect(() => usable(value.body)).toThrow(/not text/);
  });

  test("that is not 2xx fails the step, which keeps it", async () => {
    const { url, requests } = await serve(status(404, {}, "gone"));
    expect(await call("get", { url })).toMatchObject({
      error: { code: "HttpInvalidStatus" },
      value: { status: 404, body: "gone" },
    });
    expect(requests).toHaveLength(1);
  });

  const endless = (response) =>
    response.on("drain", () => response.write(Buffer.alloc(100_000))).write(Buffer.alloc(100_000));
  test.each([
    ["never ends", endless],
    ["unpacks to too much", status(200, { "content-encoding": "gzip" }, gzipSync(Buffer.alloc(2_000_000)))],
  ])("that %s is refused at the limit, once", async (_what, reply) => {
    const { url, requests } = await serve(reply);
    const { error } = await call("get", { url }, { limits: { valueBytes: 1_000_000 } });
    expect([error.code, requests.length]).toEqual(["HttpResponseTooLarge", 1]);
  });

  test.each([
    ["never comes", () => {}],
    ["stalls in its body", (response) => response.write("a")],
  ])("that %s times out", async (_what, reply) => {
    const { url } = await serve(reply);
    expect((await call("get", { url, timeout: 200 })).error.code).toBe("HttpTimeout");
  });
});

describe("retries", () => {
  test.each([
    ["get", undefined, 4],
    ["put", undefined, 4],
    ["delete", undefined, 4],
    ["post", undefined, 1],
    ["patch", undefined, 1],
    ["post", 2, 3],
    ["get", 0, 1],
  ])("%s with retries: %s makes %i attempts", async (method, retries, attempts) => {
    const { url, requests } = await serve(status(503, NOW));
    const { error } = await call(method, retries === undefined ? { url } : { url, retries });
    expect([error.code, requests.length]).toEqual(["HttpInvalidStatus", attempts]);
  });

  test("get past a dropped connection, a 429 and a 500, pausing as the server asks", async () => {
    const past = { "retry-after": new Date(0).toUTCString() };
    const { url, requests } = await serve(drop, status(429, { "retry-after": "1" }), status(500, past), status(200));
    const { value, logs } = await call("put", { url, body: "b" });
    expect([value.status, requests.map(({ body }) => body).join("")]).toEqual([200, "bbbb"]);
    expect(logs.map((line) => /in (\d+) ms/.exec(line)[1])).toEqual([expect.stringMatching(/^2\d\d$/), "1000", "0"]);
  });

  test("stop when the server asks for an hour", async () => {
    const { url, requests } = await serve(status(429, { "retry-after": "3600" }));
    const { error, logs } = await call("get", { url });
    expect([error.code, requests.length, logs]).toEqual(["HttpInvalidStatus", 1, [expect.stringContaining("3600 s")]]);
  });

  test("do not repeat a POST whose reply was lost, or a redirect loop", async () => {
    const lost = await serve(drop);
    expect([(await call("post", { url: lost.url })).error.code, lost.requests.length]).toEqual(["HttpNetworkError", 1]);
    const { url } = await serve(status(302, { location: "/x" }));
    expect(await call("get", { url })).toMatchObject({ error: { code: "HttpNetworkError" }, logs: [] });
  });

  test.each([
    ["ENOTFOUND", 1],
    ["EAI_AGAIN", 2],
  ])("a name that gives %s is HttpDnsError after %i look-ups", async (code, count) => {
    const { url } = await serve(status(200));
    const failure = Object.assign(new Error(code), { code, syscall: "getaddrinfo" });
    const lookup = vi
      .spyOn(dns, "lookup")
      .mockImplementation((_name, _options, done) => process.nextTick(done, failure));
    onTestFinished(() => lookup.mockRestore());
    const { error } = await call("get", { url: url.replace("127.0.0.1", "localhost"), retries: 1 });
    expect([error.code, lookup.mock.calls.length]).toEqual(["HttpDnsError", count]);
  });
});

test("the step's signal ends a request, or a pause, with its own reason", async () => {
  const [request, pause] = [new AbortController(), new AbortController()];
  const { url } = await serve(() => request.abort(new Error("stopped")), status(503, { "retry-after": "59" }));
  await expect(call("get", { url }, { signal: request.signal })).rejects.toThrow("stopped");
  const logger = { verbose: () => setImmediate(() => pause.abort(new Error("paused"))) };
  await expect(call("get", { url }, { signal: pause.signal, logger })).rejects.toThrow("paused");
});

describe("what cannot be sent as it is written", () => {
  const multipart = "multipart/form-data";
  test.each([
    { body: { a: 1 }, contentType: "application/xml" },
    { body: [1], headers: { "content-type": "application/x-www-form-urlencoded" } },
    { body: [{ a: 1 }], contentType: "application/x-ndjson" },
    { body: [1], contentType: multipart },
    { body: "a=1", contentType: multipart },
    { body: { a: 1 }, contentType: `${multipart}; boundary=x` },
    { body: "a", bodyFile: "a.txt" },
    { body: "a", files: { f: "a.txt" } },
    { files: { f: "a.txt" }, contentType: "application/json" },
  ])("%j is a hint before the run, and is refused in it", async (config) => {
    const { url, requests } = await serve(status(200));
    const action = await ACTION_REGISTRY["http-post"].load();
    expect(action.check({ url, ...config })).toMatchObject([{ code: "HttpInvalidBody", hint: true }]);
    await expect(call("post", { url, ...config })).rejects.toMatchObject({ code: "HttpInvalidBody" });
    expect(requests).toEqual([]);
  });

  test.each([
    [{ url: "htp://example.test" }, "HttpInvalidUrl"],
    [{ url: "example.test/{{path}}" }, "HttpInvalidUrl"],
    [{ url: "https://example.test:port/" }, "HttpInvalidUrl"],
    [{ url: "https://example.test", headers: { "X Id": "{{id}}" } }, "HttpInvalidHeader"],
    [{ url: "{{base}}/x", headers: "{{headers}}", body: "{{form}}", contentType: multipart }, undefined],
    [{ url: "http${{ secure ? 's' : '' }}://{{host}}", headers: { A: "${{ a\n + b }}" } }, undefined],
  ])("the check of %j finds %s", async (config, code) => {
    const action = await ACTION_REGISTRY["http-post"].load();
    expect(action.check(config).map((problem) => problem.code)).toEqual(code ? [code] : []);
  });
});

describe("saveTo", () => {
  test("takes a reply above the limit of a value, through a link, and keeps the file's mode", async () => {
    const root = scratchFolder();
    writeFileSync(join(root, "tool"), "old", { mode: 0o750 });
    symlinkSync("tool", join(root, "link"));
    const { url } = await serve(status(200, {}, "new content"));
    const { value } = await call("get", { url, saveTo: "link" }, { root, cwd: root, limits: { valueBytes: 5 } });
    expect(value).toMatchObject({ status: 200, body: "", file: { path: "link", bytesWritten: 11 } });
    const tool = join(root, "tool");
    expect([readFileSync(tool, "utf8"), statSync(tool).mode & 0o777]).toEqual(["new content", 0o750]);
  });

  test("gets no error page, and a folder is refused before anything is sent", async () => {
    const root = scratchFolder();
    const { url, requests } = await serve(status(404, {}, "gone"));
    await expect(call("post", { url, saveTo: "." }, { root, cwd: root })).rejects.toMatchObject({
      code: "FileInvalidPath",
    });
    const { value } = await call("get", { url, saveTo: "out" }, { root, cwd: root });
    expect([value.body, readdirSync(root), requests.length]).toEqual(["gone", [], 1]);
  });
});
