import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf } from "@catalyst/definition/kit";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { Tool } from "./tools.js";

export interface ToolServer {
  url: string;
  headers: Record<string, string>;
  close(): void;
}

/** Lends tools to an agent, as an MCP server on loopback that answers only to the holder of its token. */
export async function serveTools(tools: Record<string, Tool>): Promise<ToolServer> {
  const authorization = `Bearer ${randomUUID()}`;
  const http = createServer((request, response) => {
    if (request.headers.authorization !== authorization) return void response.writeHead(404).end();
    if (request.method !== "POST") return void response.writeHead(405, { allow: "POST" }).end();
    // With no sessions, each request gets a server of its own.
    const server = serverWith(tools);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on("close", () => void server.close());
    server
      .connect(transport)
      .then(() => transport.handleRequest(request, response))
      .catch(() => response.destroy());
  });
  await new Promise<void>((listening, failed) => http.on("error", failed).listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`,
    headers: { Authorization: authorization },
    close: () => http.close().closeAllConnections(),
  };
}

function serverWith(tools: Record<string, Tool>): McpServer {
  const server = new McpServer({ name: "catalyst", version: "1" });
  for (const [name, { description, inputSchema, execute }] of Object.entries(tools)) {
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: true } }, (input: unknown) =>
      execute(input).then(
        (text) => ({ content: [{ type: "text" as const, text: text || "(Nothing.)" }] }),
        (error: unknown) => ({ content: [{ type: "text" as const, text: messageOf(error) }], isError: true }),
      ),
    );
  }
  return server;
}
