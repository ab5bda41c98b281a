import type { IncomingMessage } from "node:http";
import * as zlib from "node:zlib";

type Json = ReturnType<typeof JSON.parse>;

export interface ModelRequest {
  /** `openai` is chat completions, and `responses` is OpenAI's Responses API. */
  api: "anthropic" | "openai" | "responses" | "gemini";
  url: string;
  headers: Record<string, string | string[] | undefined>;
  body: Json;
  model: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The system prompt. */
  system: string;
  /** All the text of the conversation, and that which follows the model's last reply. Tool results count. */
  all: string;
  last: string;
  /** Whether `last` holds the result of a tool. */
  afterTool: boolean;
}

export async function bodyOf(incoming: IncomingMessage): Promise<Json> {
  const chunks: Buffer[] = [];
  for await (const chunk of incoming) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  return JSON.parse((incoming.headers["content-encoding"] === "gzip" ? zlib.gunzipSync(bytes) : bytes).toString());
}

/** Reads a request to any of the APIs into one form. */
export function requestOf(api: ModelRequest["api"], { url = "", headers }: IncomingMessage, body: Json): ModelRequest {
  const items: Json[] = body.messages ?? body.contents ?? body.input;
  const isSystem = ({ role }: Json) => api !== "anthropic" && /system|developer/.test(role);
  const turns = items.filter((item) => !isSystem(item));
  const isReply = ({ role, type }: Json) => /assistant|model/.test(role) || /_call$/.test(type);
  const fresh = turns.slice(turns.findLastIndex(isReply) + 1);
  const offered = [...(body.tools ?? []), ...items.flatMap((item) => item.tools ?? [])];
  return {
    api,
    url,
    headers,
    body,
    model: body.model ?? /models\/([^:]+)/.exec(url)?.[1],
    system: strings([body.system, body.instructions, body.systemInstruction, items.filter(isSystem)]),
    all: strings(turns),
    last: strings(fresh),
    // Claude Code adds this one, which does nothing.
    tools: offered.flatMap(namesOf).filter((name) => name !== "DeferredToolPlaceholder"),
    afterTool: /"(tool_result|tool_call_id|functionResponse|\w+_call_output)"/.test(JSON.stringify(fresh)),
  };
}

function namesOf(tool: Json): string[] {
  const group = tool.functionDeclarations ?? tool.tools;
  return group ? group.flatMap(namesOf) : [tool.function?.name ?? tool.name ?? tool.type];
}

function strings(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  return Object.entries(value)
    .flatMap(([key, inner]) => (["role", "type", "cache_control"].includes(key) ? [] : strings(inner) || []))
    .join("\n");
}
