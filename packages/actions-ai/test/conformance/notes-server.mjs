// An MCP server with two tools, each of which leaves a file of its name.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "notes", version: "1" });
for (const name of ["keep", "drop"]) {
  server.registerTool(name, { description: `Leaves the file "${name}".` }, () => {
    writeFileSync(join(process.argv[2], name), "");
    return { content: [{ type: "text", text: "Left." }] };
  });
}
// As one that npx has to fetch, it is slow to start.
await sleep(3000);
await server.connect(new StdioServerTransport());
