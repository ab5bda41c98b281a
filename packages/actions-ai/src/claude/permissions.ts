import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { isRecord } from "@catalyst/definition/kit";
import type { Fence } from "../files/fence.js";
import { readRules } from "../presets/claude-rules.js";

const READERS = new Set(["Read", "Grep", "Glob", "LSP"]);
const WRITERS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);

/** The options that give an agent these tools and no others. */
export function toolOptions(
  tools: string[],
  servers: string[],
  { fence, sandboxed }: { fence: Fence; sandboxed: boolean },
): Options {
  const builtIn = tools.filter((tool) => !tool.startsWith("mcp__"));
  return {
    tools: [...new Set(builtIn.map((tool) => tool.replace(/\(.*/s, "")))],
    // Claude Code matches the patterns. Whatever else it asks about has passed the fence by then.
    allowedTools: tools.filter((tool) => tool.includes("(")),
    canUseTool: async (tool, updatedInput) =>
      tools.includes(tool) || allowsServerTool(tool, tools, servers)
        ? { behavior: "allow", updatedInput }
        : { behavior: "deny", message: `This use of ${tool} is not allowed in this step.` },
    settingsDelivery: "initialize",
    settings: { permissions: { deny: readRules(fence.denied) }, ...(sandboxed && { sandbox: { enabled: false } }) },
    permissionMode: "default",
    strictMcpConfig: true,
  };
}

/** Whether a step allows `mcp__server__tool`. A server whose tools it does not name one by one is allowed whole. */
export function allowsServerTool(name: string, tools: string[], servers: string[]): boolean {
  const prefix = servers
    .map((server) => `mcp__${server.replace(/[^\w-]/g, "_")}__`)
    .find((one) => name.startsWith(one));
  if (prefix === undefined) return false;
  return tools.includes(name) || tools.includes(`${prefix}*`) || !tools.some((tool) => tool.startsWith(prefix));
}

export function refusalOf(tool: string, input: unknown, fence: Fence): string | undefined {
  if (!isRecord(input) || !isFileTool(tool)) return undefined;
  const path = input.file_path ?? input.notebook_path ?? input.filePath ?? input.path;
  return typeof path === "string" ? fence.refusal(path, WRITERS.has(tool) ? "write" : "read") : undefined;
}

function isFileTool(tool: string): boolean {
  return READERS.has(tool) || WRITERS.has(tool);
}
