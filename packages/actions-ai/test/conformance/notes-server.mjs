// An MCP server with two tools, each of which leaves a file of its name.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "notes", version: "1" });
for (const name of ["keep", "drop"]) {
  server.registerTool(name, { description: `Leaves the file "${name}".` }, () => {
    writeFileSync(join(process.argv[2], name), "");
    return { content: [{ type: "text", text: "Left." }] };
  });
}
await server.connect(new StdioServerTransport());
