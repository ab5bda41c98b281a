// A script calls tools by Claude Code's names. These turn each call into the one that the asking agent understands.
import { resolve } from "node:path";
import type { ModelRequest, Reply } from "../model.js";

type Call = NonNullable<Reply["tools"]>[number];
type Input = Record<string, string>;
type Dialect = Record<string, (input: Input) => Call>;

export type AgentName = "claude" | "codex" | "gemini" | "opencode" | "qwen";

const renamed = (name: string) => (input: Input) => ({ name, input });
const lines = (mark: string, text: string) => text.replace(/\n$/, "").replace(/^/gm, mark);
const patch = (body: string) => ({ name: "apply_patch", input: `*** Begin Patch\n${body}\n*** End Patch\n` });

const DIALECTS: Record<AgentName, Dialect> = {
  claude: {},
  codex: {
    Write: ({ file_path, content }) => patch(`*** Add File: ${file_path}\n${lines("+", content)}`),
    // A patch replaces whole lines.
    Edit: ({ file_path, old_string, new_string }) =>
      patch(`*** Update File: ${file_path}\n@@\n${lines("-", old_string)}\n${lines("+", new_string)}`),
    Bash: ({ command }) => ({ name: "exec_command", input: { cmd: command, login: false, yield_time_ms: 30_000 } }),
  },
  gemini: {
    Read: renamed("read_file"),
    Write: renamed("write_file"),
    Edit: (input) => ({ name: "replace", input: { ...input, instruction: "Replace it." } }),
    Glob: renamed("glob"),
    Bash: renamed("run_shell_command"),
  },
  opencode: {
    Read: ({ file_path }) => ({ name: "read", input: { filePath: file_path } }),
    Write: ({ file_path, content }) => ({ name: "write", input: { filePath: file_path, content } }),
    Edit: ({ file_path, old_string, new_string }) => ({
      name: "edit",
      input: { filePath: file_path, oldString: old_string, newString: new_string },
    }),
    Glob: renamed("glob"),
    Bash: ({ command }) => ({ name: "bash", input: { command, description: "Run it" } }),
  },
  qwen: {
    Read: renamed("read_file"),
    Write: renamed("write_file"),
    Edit: renamed("edit"),
    Glob: renamed("glob"),
    Bash: renamed("run_shell_command"),
    AskUserQuestion: renamed("ask_user_question"),
  },
};

/** How each agent names a tool of an MCP server. */
const SERVER_TOOLS: Record<AgentName, (server: string, tool: string, input: object) => Call> = {
  claude: (server, tool, input) => ({ name: `mcp__${server}__${tool}`, input }),
  codex: (server, name, input) => ({ namespace: `mcp__${server}`, name, input }),
  gemini: (server, tool, input) => ({ name: `mcp_${server}_${tool}`, input }),
  opencode: (server, tool, input) => ({ name: `${server}_${tool}`, input }),
  qwen: (server, tool, input) => ({ name: `mcp__${server}__${tool}`, input }),
};
/** The tools that Catalyst lends to an agent that has none of its own. */
const LENT = ["Read", "Grep", "Glob", "AskUserQuestion"];

/** Which agent made a request. Undefined for `ai-prompt`'s own. */
export function agentOf({ headers }: ModelRequest): AgentName | undefined {
  return /claude|codex|gemini|opencode|qwen/.exec(String(headers["user-agent"]).toLowerCase())?.[0] as AgentName;
}

/** `root` is where a relative `file_path` starts, since most agents want an absolute one. */
export function translated(reply: Reply, request: ModelRequest, root: string): Reply {
  const agent = agentOf(request);
  if (!agent || !reply.tools) return reply;
  const tools = reply.tools.map((call) => {
    const given = call.input as Input;
    const input = given.file_path ? { ...given, file_path: resolve(root, given.file_path) } : given;
    const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(call.name) ?? [];
    if (server) return SERVER_TOOLS[agent](server, tool, input);
    if (DIALECTS[agent][call.name]) return DIALECTS[agent][call.name](input);
    return agent !== "claude" && LENT.includes(call.name)
      ? SERVER_TOOLS[agent]("workflow", call.name, input)
      : { ...call, input };
  });
  return { ...reply, tools };
}

/** Several agents ask their model for a conversation's title. */
export function titleFor({ system, all }: ModelRequest): Reply | undefined {
  const asksForTitle =
    /generate a very short title|You are a title generator|Write the title in the predominant language/;
  return asksForTitle.test(`${system}\n${all}`)
    ? { text: '{"title": "A task"}', tokens: { input: 0, output: 0 } }
    : undefined;
}
