import { sep } from "node:path";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { isRecord } from "@catalyst/definition/kit";
import type { Fence } from "../files/fence.js";

const READERS = new Set(["Read", "Grep", "Glob", "LSP"]);
const WRITERS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);

/** The options that give an agent these tools and no others. */
export function toolOptions(tools: string[], servers: string[], fence: Fence): Options {
  const builtIn = tools.filter((tool) => !tool.startsWith("mcp__"));
  // A server whose tools the step does not name one by one is allowed whole.
  const whole = servers
    .map((name) => `mcp__${name.replace(/[^\w-]/g, "_")}__`)
    .filter((prefix) => tools.includes(`${prefix}*`) || !tools.some((tool) => tool.startsWith(prefix)));
  return {
    tools: [...new Set(builtIn.map((tool) => tool.replace(/\(.*/s, "")))],
    // Claude Code matches the patterns. Whatever else it asks about has passed the fence by then.
    allowedTools: tools.filter((tool) => tool.includes("(")),
    canUseTool: async (tool, updatedInput) =>
      tools.includes(tool) || whole.some((prefix) => tool.startsWith(prefix))
        ? { behavior: "allow", updatedInput }
        : { behavior: "deny", message: `This use of ${tool} is not allowed in this step.` },
    settingsDelivery: "initialize",
    // These rules also keep the files out of what Grep and Glob find.
    settings: { permissions: { deny: fence.denied.flatMap((path) => [rule(path), rule(path, "/**")]) } },
    permissionMode: "default",
    strictMcpConfig: true,
  };
}

export function refusalOf(tool: string, input: unknown, fence: Fence): string | undefined {
  if (!isRecord(input) || !isFileTool(tool)) return undefined;
  const path = input.file_path ?? input.notebook_path ?? input.filePath ?? input.path;
  return typeof path === "string" ? fence.refusal(path, WRITERS.has(tool) ? "write" : "read") : undefined;
}

function isFileTool(tool: string): boolean {
  return READERS.has(tool) || WRITERS.has(tool);
}

/** In a rule, `//` begins an absolute path, which is read as a gitignore pattern. */
function rule(path: string, suffix = ""): string {
  const posix = path
    .split(sep)
    .join("/")
    .replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`);
  return `Read(/${posix.replace(/[[\]*?]/g, "\\$&")}${suffix})`;
}
