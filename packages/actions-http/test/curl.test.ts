// Each case goes through curl and through the built command. What the servers saw, and what came back, must agree.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { has, tempProject } from "@catalyst/test-support";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BYTES, startNetwork } from "./network.js";

const FILES = { "a.bin": BYTES, "note.txt": "one\ntwo\r\n", "empty.png": "", 'é "q".dat': "x" };
const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const TEXT = ["-H", "Content-Type: text/plain; charset=utf-8", "--data-binary"];
const JSON_BODY = ["-H", "Content-Type: application/json", "--data-binary"];
const PROXY = "http://<P>";

/** A name, the method and the address, the step's other keys, curl's flags for the same, and the environment. */
type Case = [name: string, request: string, config?: object, flags?: string[], env?: Record<string, string>];

const REQUESTS: Case[] = [
  ["a query", "get http://<A>/x?a=1&a=2&b=%2F+c"],
  ["an empty query, and a fragment", "get http://<A>/x?#part"],
  ["dot segments", "get http://<A>/a/../b/./c//d"],
  ["no path", "get http://<A>"],
  ["a login in the address", "get http://me:p%40ss@<A>/"],
  [
    "headers",
    "get http://<A>/",
    { headers: { "X-N": 7, Accept: "a/b", Cookie: "a=1" } },
    ["-H", "X-N: 7", "-H", "Accept: a/b", "-b", "a=1"],
  ],
  ["an empty header", "get http://<A>/", { headers: { "X-E": "" } }, ["-H", "X-E;"]],
  [
    "one header in two spellings",
    "get http://<A>/",
    { headers: { "X-A": 1, "x-a": 2 } },
    ["-H", "X-A: 1", "-H", "x-a: 2"],
  ],
  ["a Host header", "get http://<A>/", { headers: { Host: "site.test" } }, ["-H", "Host: site.test"]],
  ["a Host header with TLS", "get https://<S>/", { headers: { Host: "site.test" } }, ["-H", "Host: site.test"]],
  [
    "a browser's header",
    "get http://<A>/",
    { headers: { "Sec-Fetch-Mode": "navigate" } },
    ["-H", "Sec-Fetch-Mode: navigate"],
  ],
  ["text", "post http://<A>/", { body: "é\r\n@note.txt\n" }, [...TEXT, "é\r\n@note.txt\n"]],
  ["JSON", "patch http://<A>/", { body: { a: [1, null, "é"] } }, ["-X", "PATCH", ...JSON_BODY, '{"a":[1,null,"é"]}']],
  ["a DELETE with a body", "delete http://<A>/", { body: [1] }, ["-X", "DELETE", ...JSON_BODY, "[1]"]],
  ["a POST without one", "post http://<A>/", {}, ["-X", "POST"]],
  [
    "a form",
    "post http://<A>/",
    { contentType: FORM, body: { a: "b&c=é+\n", n: [1, 2] } },
    ["--data-urlencode", "a=b&c=é+\n", "-d", "n=1", "-d", "n=2"],
  ],
  [
    "a multipart form",
    "post http://<A>/",
    { contentType: MULTIPART, body: { a: "@note.txt", 'q"': "x\ny", n: [1, 2] } },
    ["a=@note.txt", 'q"=x\ny', "n=1", "n=2"].flatMap((field) => ["--form-string", field]),
  ],
  [
    "a form with files",
    "post http://<A>/",
    { body: { a: "é" }, files: { f: ["a.bin", "note.txt"], g: "empty.png" } },
    ["a=é", "f=@a.bin", "f=@note.txt", "g=@empty.png"].flatMap((field) => ["-F", field]),
  ],
  [
    "a file's name and type",
    "post http://<A>/",
    { files: { f: { path: "note.txt", name: "n.csv", type: "text/csv" } } },
    ["-F", "f=@note.txt;filename=n.csv;type=text/csv"],
  ],
  ["a file with an odd name", "post http://<A>/", { files: { f: 'é "q".dat' } }, ["-F", 'f=@é "q".dat']],
  [
    "a file as the body",
    "put http://<A>/x",
    { bodyFile: "a.bin", contentType: "a/b" },
    ["-T", "a.bin", "-H", "Content-Type: a/b"],
  ],
  [
    "an empty file as the body",
    "put http://<A>/x",
    { bodyFile: "empty.png", contentType: "a/b" },
    ["-T", "empty.png", "-H", "Content-Type: a/b"],
  ],
  ["a file that is not there", "post http://<A>/", { files: { f: "gone" } }, ["-F", "f=@gone"]],
  ["a line break in the address", "get http://<A>/a\nb"],
];

const REPLIES: Case[] = [
  ...["gzip", "deflate", "raw", "br"].map((how): Case => [`compressed with ${how}`, `get http://<A>/packed/${how}`]),
  ...[204, 404, 999].map((code): Case => [`of status ${code}`, `get http://<A>/status/${code}`]),
  ["after early hints", "get http://<A>/hints"],
  ["that is no gzip", "get http://<A>/garbled"],
  ["that is cut short", "get http://<A>/cut"],
  ["that never comes", "get http://<A>/silent", { timeout: "2s" }, ["-m", "2"]],
  ["that stalls", "get http://<A>/stalls", { timeout: "2s" }, ["-m", "2"]],
  ["with no time limit", "get http://<A>/", { timeout: 0 }, ["-m", "0"]],
  ["from a server that hangs up", "get http://<X>/"],
  [
    "with another host's certificate",
    "get https://127.0.0.1:<S.port>/",
    { headers: { Host: "localhost" } },
    ["-H", "Host: localhost"],
  ],
  ["that is saved", "get http://<A>/to/302?/bytes", { saveTo: "new/out" }],
  ["that is saved still packed", "get http://<A>/packed/gzip", { saveTo: "new/out" }],
];

const LOGIN = { headers: { Authorization: "a", Cookie: "c=1", "X-Trace": "t" } };
const LOGIN_FLAGS = ["-H", "Authorization: a", "-H", "Cookie: c=1", "-H", "X-Trace: t"];
const UPLOAD: [object, string[]] = [
  { bodyFile: "a.bin", contentType: "a/b" },
  ["-T", "a.bin", "-H", "Content-Type: a/b"],
];
const REDIRECTS: Case[] = [
  ...[301, 302, 303, 307, 308].map(
    (code): Case => [`${code} of a GET`, `get http://<A>/to/${code}?/x`, LOGIN, LOGIN_FLAGS],
  ),
  ...[307, 308].map(
    (code): Case => [`${code} of a POST`, `post http://<A>/to/${code}?http://<B>/x`, { body: "b" }, [...TEXT, "b"]],
  ),
  ...[302, 303].map(
    (code): Case => [
      `${code} to a POST's result`,
      `post http://<A>/to/${code}?/x`,
      { body: { a: 1 }, contentType: FORM },
      ["-d", "a=1"],
    ],
  ),
  ...[301, 307].map((code): Case => [`${code} of an upload`, `put http://<A>/to/${code}?/x`, ...UPLOAD]),
  ["307 of a form with a file", "post http://<A>/to/307?/x", { files: { f: "a.bin" } }, ["-F", "f=@a.bin"]],
  ["to another origin", "get http://<A>/to/302?http://<B>/x", LOGIN, LOGIN_FLAGS],
  ["to another origin and back", "get http://<A>/to/302?http://<B>/to/302?http://<A>/x", LOGIN, LOGIN_FLAGS],
  ["with a login in the first address", "get http://me:pw@<A>/to/302?https://<S>/x"],
  ["to an address with a login", "get http://<A>/to/302?http://me:pw@<B>/x"],
  ["to a relative address", "get http://<A>/to/302?../x?y"],
  ["to an address without a scheme", "get http://<A>/to/302?//<B>/x"],
  ["to an address in UTF-8", "get http://<A>/accent"],
  ["to a file", "get http://<A>/to/302?file:///note.txt"],
  ["to nowhere", "get http://<A>/to/302"],
  ["50 times", "get http://<A>/hops/50"],
  ["51 times", "get http://<A>/hops/51"],
];

const proxied = (request: string, env: Record<string, string>): Case => [
  `${JSON.stringify(env)} for ${request}`,
  request,
  {},
  [],
  env,
];
const PROXIES: Case[] = [
  ...["http_proxy", "HTTP_PROXY", "https_proxy", "all_proxy", "ALL_PROXY"].map((name) =>
    proxied("get http://<A>/x?y", { [name]: PROXY }),
  ),
  ...["http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy"].map((name) =>
    proxied("get https://<S>/x", { [name]: PROXY }),
  ),
  ...[
    "<P>",
    "http://me:p%40ss@<P>/",
    "http://me@<P>",
    "https://<T>",
    "socks5h://<K>",
    "http://<X>",
    "ftp://<P>",
  ].flatMap((proxy) => [
    proxied("get http://<A>/x", { http_proxy: proxy }),
    proxied("get https://<S>/x", { https_proxy: proxy }),
  ]),
  proxied("get https://<S>/x", { https_proxy: "http://wrong:wrong@<P>" }),
  proxied("get https://<S>/x", { https_proxy: PROXY, HTTPS_PROXY: "http://<X>", all_proxy: "http://<X>" }),
  proxied("get http://<A>/x", { http_proxy: "", all_proxy: PROXY }),
  ...["*", "a.test, LOCALHOST", ".localhost", "host", "<A>", "127.0.0.1", "a.test,*"].map((list) =>
    proxied("get http://<A>/x", { http_proxy: PROXY, no_proxy: list }),
  ),
  ...["127.0.0.1", "127.0.0.0/8", "10.0.0.0/8", "0.0.1"].map((list) =>
    proxied("get http://127.0.0.1:<A.port>/x", { http_proxy: PROXY, NO_PROXY: list }),
  ),
  proxied("get http://127.0.0.1:<A.port>/to/302?http://<B>/x", { http_proxy: PROXY, no_proxy: "127.0.0.1" }),
  proxied("get http://<A>/to/302?https://<S>/x", { http_proxy: "http://me:pw@<P>" }),
  ["a file", "put http://<A>/x", ...UPLOAD, { http_proxy: PROXY }],
];

describe.skipIf(!has("curl") || !has("openssl"))("beside curl", () => {
  let network: Awaited<ReturnType<typeof startNetwork>>;
  let folder: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "network-"));
    network = await startNetwork(folder);
  });
  afterAll(() => {
    network.close();
    rmSync(folder, { recursive: true });
  });

  async function both(
    ...[request, config = {}, flags = [], variables = {}]: Case extends [string, ...infer Rest] ? Rest : never
  ) {
    const [method, url] = network.fill(request).split(" ");
    const env = JSON.parse(network.fill(JSON.stringify(variables)));
    const step = { name: "reply", [`http-${method}`]: url, retries: 0, ...config };
    const playbook = { name: "send", secrets: env.TOKEN && ["TOKEN"], steps: [step, { return: "{{reply}}" }] };
    const project = tempProject(
      { ...FILES, "send.json": JSON.stringify(playbook) },
      { ...env, NODE_EXTRA_CA_CERTS: network.cert },
    );
    const saves = "saveTo" in config;
    const saved = (file: string) =>
      project.exists(file) ? readFileSync(project.path(file), saves ? "base64" : "utf8") : "";

    const always = [
      "-q",
      "-sSLfg",
      "--cacert",
      network.cert,
      "--proxy-cacert",
      network.cert,
      "-w",
      "%{http_code}",
      "-o",
      "curl.out",
    ];
    const args = [...always, ...(saves ? [] : ["--compressed"]), ...flags, url];
    const status = await new Promise<number>((resolve) =>
      execFile("curl", args, { cwd: project.root, env: project.env }, (error, code) =>
        resolve(!error || error.code === 22 ? Number(code) : 0),
      ),
    );
    const succeeded = status >= 200 && status < 300;
    const curl = { seen: network.seen.splice(0), status, body: succeeded ? saved("curl.out") : undefined };

    const { json, output } = await project.catalyst("run", "send.json", "--json");
    const { outputs, error } = json;
    expect(error?.code ?? "Http", output).toMatch(/^(Http|File)/);
    const refused = error?.code === "HttpInvalidStatus" ? Number(/status (\d+)/.exec(error.message)[1]) : 0;
    const body = error ? undefined : saves ? saved(String(config.saveTo)) : outputs.body;
    return {
      curl,
      step: { seen: network.seen.splice(0), status: error ? refused : outputs.status, body },
      error,
      project,
    };
  }

  for (const [subject, cases] of Object.entries({
    "a request with": REQUESTS,
    "a reply": REPLIES,
    "a redirect": REDIRECTS,
    "a proxy:": PROXIES,
  })) {
    for (const [name, ...rest] of cases) {
      test(`${subject} ${name}`, async () => {
        const { curl, step, error } = await both(...rest);
        expect(step, error?.message).toEqual(curl);
      });
    }
  }

  describe("a step differs on purpose", () => {
    const lines = ({ seen }) => seen.map(({ line, body }) => `${line} ${body}`.trim());

    test("a POST that meets a 301 fails and names the new address, where curl sends a GET without the body", async () => {
      const { curl, step, error } = await both("post http://<A>/to/301?/new?key=hidden", { body: "b" }, ["-d", "b"]);
      expect([lines(curl).at(-1), curl.status, step.seen.length]).toEqual(["GET /new?key=hidden", 200, 1]);
      expect(error).toMatchObject({
        code: "HttpRedirectRefused",
        message: expect.stringContaining(network.fill("moved to http://<A>/new.")),
      });
    });

    test("a key or a secret in any header stays at its origin, where curl lets it follow", async () => {
      const headers = { "X-Api-Key": "written", "X-Tenant": "of {{TOKEN}}", "X-Trace": "t" };
      const flags = ["-H", "X-Api-Key: written"];
      const { curl, step } = await both("get http://<A>/to/302?http://<B>/", { headers }, flags, {
        TOKEN: "tok-9f8e7d6c5b",
      });
      expect(curl.seen[1].headers["x-api-key"]).toBe("written");
      expect(step.seen.map((one) => Object.keys(one.headers).filter((name) => name.startsWith("x-")))).toEqual([
        ["x-api-key", "x-tenant", "x-trace"],
        ["x-trace"],
      ]);
    });

    test("a PATCH keeps its body through a 302, where curl sends it without", async () => {
      const { curl, step } = await both("patch http://<A>/to/302?/x", { body: "b" }, ["-X", "PATCH", "-d", "b"]);
      expect([lines(curl).at(-1), lines(step).at(-1)]).toEqual(["PATCH /x", "PATCH /x b"]);
    });

    test("what an address cannot hold is percent-encoded, where curl sends it as it is", async () => {
      const { curl, step } = await both("get http://<A>/a\\b\"?c='");
      expect([lines(curl), lines(step)]).toEqual([["GET /a\\b\"?c='"], ["GET /a%5Cb%22?c=%27"]]);
    });

    test("a header is sent in Latin-1, where curl sends the terminal's bytes", async () => {
      const { curl, step } = await both("get http://<A>/", { headers: { "X-A": "é" } }, ["-H", "X-A: é"]);
      expect([curl, step].map(({ seen }) => seen[0].headers["x-a"])).toEqual(["Ã©", "é"]);
    });

    test("a wrong Content-Length is left out, where curl cuts the body short", async () => {
      const config = { body: "whole", headers: { "Content-Length": 2 } };
      const { curl, step } = await both("post http://<A>/", config, [
        "-d",
        "whole",
        "-H",
        "Content-Length: 2",
        "-H",
        "Connection: close",
      ]);
      expect([lines(curl).includes("POST / whole"), lines(step)]).toEqual([false, ["POST / whole"]]);
    });

    test("a download that breaks off leaves the earlier file, where curl leaves half", async () => {
      const { project, error } = await both("get http://<A>/cut", { saveTo: "note.txt" });
      expect([error.code, project.read("curl.out"), project.read("note.txt")]).toEqual([
        "HttpNetworkError",
        "half",
        FILES["note.txt"],
      ]);
      expect(readdirSync(project.root).filter((name) => name.endsWith(".part"))).toEqual([]);
    });
  });
});
