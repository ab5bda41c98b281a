import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { bodyOf, type ModelRequest, requestOf } from "./model/request.js";
import { playAnthropic, playGemini, playOpenAI, playResponses } from "./model/streams.js";

export type { ModelRequest };

/** What the model does in answer to one request. A string is `{text}`. */
export interface Reply {
  text?: string;
  /** Tools to call, such as `{name: "Write", input: {file_path, content}}`. */
  tools?: { name: string; input: object | string; namespace?: string }[];
  /** Ends the reply at the token limit. */
  cutOff?: boolean;
  /** After the text, the stream goes silent (`stall`) or ends without its last events (`drop`). */
  stream?: "stall" | "drop";
  /** An HTTP error in place of a reply. `text` is its message, and `error` has more of its fields. */
  status?: number;
  error?: object;
  headers?: Record<string, string>;
  /** 100 in and 10 out by default. */
  tokens?: { input: number; output: number };
}

export type Script = (string | Reply)[] | ((request: ModelRequest) => string | Reply | Promise<string | Reply>);

export interface ModelOptions {
  /** Answers a request that is no part of the conversation, such as one for its title. It is then not recorded. */
  aside?(request: ModelRequest): Reply | undefined;
  /** Rewrites a scripted reply for whoever asked. */
  translate?(reply: Reply, request: ModelRequest): Reply;
  /** JSON to give for other paths, such as Ollama's `/api/show`. */
  pages?: Record<string, object>;
}

export const call = (name: string, input: object): Reply => ({ tools: [{ name, input }] });
export const write = (file_path: string, content: string) => call("Write", { file_path, content });
export const read = (file_path: string) => call("Read", { file_path });
export const edit = (file_path: string, old_string: string, new_string: string) =>
  call("Edit", { file_path, old_string, new_string });
export const shell = (command: string) => call("Bash", { command });

/**
 * A model on loopback that streams Anthropic's Messages API, OpenAI's chat completions and Responses API, and Gemini's
 * generateContent. A list is played in order, and its last reply repeats. Give `env` to the program under test: it names
 * this server as every provider and as the proxy, so nothing else is ever reached.
 */
export async function modelServer(script: Script, options?: ModelOptions) {
  const started = await startModelServer(script, options);
  onTestFinished(started.close);
  return started;
}

/** The same, for use outside a test. */
export async function startModelServer(script: Script, { aside, translate, pages = {} }: ModelOptions = {}) {
  const requests: ModelRequest[] = [];
  let served = 0;
  const scriptedReply = async (request: ModelRequest): Promise<Reply> => {
    const count = requests.push(request);
    const scripted = Array.isArray(script) ? script[Math.min(count, script.length) - 1] : await script(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    return translate?.(reply, request) ?? reply;
  };
  const server = createServer(async (incoming, response) => {
    const path = (incoming.url ?? "").split("?")[0];
    if (pages[path]) return void response.writeHead(200, JSON_TYPE).end(JSON.stringify(pages[path]));
    const api = APIS.find(({ route }) => incoming.method === "POST" && route.test(path));
    // A client that is killed may break its request off.
    const body = api && (await bodyOf(incoming).catch(() => undefined));
    if (!api || !body)
      return void response.writeHead(404, JSON_TYPE).end(errorBody({ status: 404, text: "Not found" }));
    const request = requestOf(api.name, incoming, body);
    const reply = aside?.(request) ?? (await scriptedReply(request));
    if (reply.status)
      return void response.writeHead(reply.status, { ...JSON_TYPE, ...reply.headers }).end(errorBody(reply));
    response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers });
    const tokens = reply.tokens ?? { input: 100, output: 10 };
    api.play({ tools: [], text: "", ...reply, tokens }, response, `${port}_${++served}`, request.model);
    if (reply.stream !== "stall") response.end();
  });
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  // Codex asks for a WebSocket first, and takes this answer as the sign to use HTTP.
  server.on("upgrade", (_request, socket) =>
    socket.on("error", () => {}).end("HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n"),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "sk-ant-made-up-for-tests",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: "sk-openai-made-up-for-tests",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "gemini-made-up-for-tests",
    OLLAMA_HOST: `127.0.0.1:${port}`,
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url, port, env, requests, close };
}

const JSON_TYPE = { "content-type": "application/json" };
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};
const APIS = [
  { name: "anthropic", route: /^\/v1\/messages$/, play: playAnthropic },
  { name: "openai", route: /^\/v1\/chat\/completions$/, play: playOpenAI },
  { name: "responses", route: /^\/v1\/responses$/, play: playResponses },
  { name: "gemini", route: /^\/v1beta\/models\/.*:streamGenerateContent$/, play: playGemini },
] as const;

function errorBody({ status = 500, text: message = "Scripted error", error }: Reply) {
  const type = ERROR_TYPES[status] ?? "api_error";
  return JSON.stringify({ type: "error", error: { type, message, code: status, status: type, ...error } });
}
