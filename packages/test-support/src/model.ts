import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** What the model does in answer to one request. A string is `{text}`. */
export interface Reply {
  text?: string;
  /** Tools to call, such as `{name: "Write", input: {file_path, content}}`. */
  tools?: { name: string; input: object }[];
  /** Ends the reply at the token limit. */
  cutOff?: boolean;
  /** After the text, the stream goes silent (`stall`) or ends without its last events (`drop`). */
  stream?: "stall" | "drop";
  /** An HTTP error in place of a reply. `text` is its message. */
  status?: number;
  headers?: Record<string, string>;
  /** 100 in and 10 out by default. */
  tokens?: { input: number; output: number };
}

export interface ModelRequest {
  api: "anthropic" | "openai" | "gemini";
  url: string;
  headers: Record<string, string | string[] | undefined>;
  body: ReturnType<typeof JSON.parse>;
  /** The names of the tools on offer. */
  tools: string[];
  /** All the text of the conversation, and that which follows the model's last reply. Tool results count. */
  all: string;
  last: string;
  /** Whether `last` holds the result of a tool. */
  afterTool: boolean;
}

export type Script = (string | Reply)[] | ((request: ModelRequest) => string | Reply | Promise<string | Reply>);

export const call = (name: string, input: object): Reply => ({ tools: [{ name, input }] });
export const write = (file_path: string, content: string) => call("Write", { file_path, content });

/**
 * A model on loopback that streams Anthropic's Messages API, OpenAI's chat completions and Gemini's generateContent.
 * A list is played in order, and its last reply repeats. Give `env` to the program under test: it names this server as
 * every provider and as the proxy, so nothing else is ever reached.
 */
export async function modelServer(script: Script) {
  const started = await startModelServer(script);
  onTestFinished(started.close);
  return started;
}

/** The same, for use outside a test. */
export async function startModelServer(script: Script) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const chunks: Buffer[] = [];
    for await (const chunk of incoming) chunks.push(chunk);
    const { url = "", headers, method } = incoming;
    const path = url.split("?")[0];
    const api = APIS.find(({ route }) => method === "POST" && route.test(path));
    if (!api) return void response.writeHead(404, JSON_TYPE).end(errorBody(404, "Not found"));
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const turns = (body.messages ?? body.contents).filter(
      ({ role }: { role: string }) => api.name !== "openai" || !/system|developer/.test(role),
    );
    const fresh = turns.slice(turns.findLastIndex(({ role }: { role: string }) => /assistant|model/.test(role)) + 1);
    const request: ModelRequest = {
      api: api.name,
      url,
      headers,
      body,
      all: strings(turns),
      last: strings(fresh),
      tools: (body.tools?.[0]?.functionDeclarations ?? body.tools ?? [])
        .map((tool: { name?: string; function?: { name: string } }) => tool.function?.name ?? tool.name)
        // Claude Code adds this one, which does nothing.
        .filter((name: string) => name !== "DeferredToolPlaceholder"),
      afterTool: /"(tool_result|tool_call_id|functionResponse)"/.test(JSON.stringify(fresh)),
    };
    const count = requests.push(request);
    const scripted = Array.isArray(script) ? script[Math.min(count, script.length) - 1] : await script(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.status) {
      response.writeHead(reply.status, { ...JSON_TYPE, ...reply.headers });
      return void response.end(errorBody(reply.status, reply.text ?? "Scripted error"));
    }
    response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers });
    api.play(
      { tools: [], text: "", ...reply, tokens: reply.tokens ?? { input: 100, output: 10 } },
      response,
      `${port}_${count}`,
      body.model,
    );
    if (reply.stream !== "stall") response.end();
  });
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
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
  return { url, env, requests, close };
}

type Played = Reply & Required<Pick<Reply, "tokens" | "tools" | "text">>;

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
  { name: "gemini", route: /^\/v1beta\/models\/.*:streamGenerateContent$/, play: playGemini },
] as const;

function errorBody(code: number, message: string) {
  const type = ERROR_TYPES[code] ?? "api_error";
  return JSON.stringify({ type: "error", error: { type, message, code, status: type } });
}

function strings(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  return Object.entries(value)
    .flatMap(([key, inner]) => (["role", "type", "cache_control"].includes(key) ? [] : strings(inner) || []))
    .join("\n");
}

const piecesOf = (text: string) => text.match(/[\s\S]{1,12}/gu) ?? [];

function playAnthropic(
  { text, tools, tokens, cutOff, stream }: Played,
  response: ServerResponse,
  id: string,
  model: string,
) {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: tokens.input, output_tokens: 1 };
  send("message_start", {
    message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], stop_reason: null, usage },
  });
  let index = 0;
  if (text) {
    send("content_block_start", { index, content_block: { type: "text", text: "" } });
    for (const piece of piecesOf(text))
      send("content_block_delta", { index, delta: { type: "text_delta", text: piece } });
    if (!stream) send("content_block_stop", { index: index++ });
  }
  if (stream) return;
  for (const { name, input } of tools) {
    send("content_block_start", {
      index,
      content_block: { type: "tool_use", id: `toolu_${id}_${index}`, name, input: {} },
    });
    send("content_block_delta", { index, delta: { type: "input_json_delta", partial_json: JSON.stringify(input) } });
    send("content_block_stop", { index: index++ });
  }
  const stop_reason = cutOff ? "max_tokens" : tools.length > 0 ? "tool_use" : "end_turn";
  send("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: tokens.output } });
  send("message_stop");
}

function playOpenAI(
  { text, tools, tokens, cutOff, stream }: Played,
  response: ServerResponse,
  id: string,
  model: string,
) {
  const send = (data: object) =>
    response.write(`data: ${JSON.stringify({ id, object: "chat.completion.chunk", created: 1, model, ...data })}\n\n`);
  const delta = (change: object, finish_reason: string | null = null) =>
    send({ choices: [{ index: 0, delta: change, finish_reason }] });
  delta({ role: "assistant", content: "" });
  for (const content of piecesOf(text)) delta({ content });
  if (stream) return;
  for (const [index, { name, input }] of tools.entries()) {
    const called = { name, arguments: JSON.stringify(input) };
    delta({ tool_calls: [{ index, id: `call_${id}_${index}`, type: "function", function: called }] });
  }
  delta({}, cutOff ? "length" : tools.length > 0 ? "tool_calls" : "stop");
  const usage = {
    prompt_tokens: tokens.input,
    completion_tokens: tokens.output,
    total_tokens: tokens.input + tokens.output,
  };
  send({ choices: [], usage });
  response.write("data: [DONE]\n\n");
}

function playGemini({ text, tools, tokens, cutOff, stream }: Played, response: ServerResponse) {
  const send = (parts: object[], end = {}, rest = {}) =>
    response.write(
      `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts }, ...end }], ...rest })}\n\n`,
    );
  for (const piece of piecesOf(text)) send([{ text: piece }]);
  if (stream) return;
  send(
    tools.map(({ name, input }) => ({ functionCall: { name, args: input } })),
    { finishReason: cutOff ? "MAX_TOKENS" : "STOP" },
    { usageMetadata: { promptTokenCount: tokens.input, candidatesTokenCount: tokens.output } },
  );
}
