import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as acp from "@agentclientprotocol/sdk";
import type { ActionContext } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { allowsServerTool } from "../claude/permissions.js";
import { decode, encodedLike } from "../files/encoding.js";
import { linesOf } from "../files/text.js";
import type { Preset } from "../presets/preset.js";
import { LENDER, type Setup } from "./launch.js";

type Call = acp.ToolCallUpdate;

const WRITING = ["Write", "Edit"];
/** The tools of a step that allow each kind of call. */
const TOOLS: Partial<Record<acp.ToolKind, string[]>> = {
  read: ["Read"],
  search: ["Grep", "Glob", "WebSearch"],
  edit: WRITING,
  delete: WRITING,
  move: WRITING,
  execute: ["Bash"],
  fetch: ["WebFetch", "WebSearch"],
};

/** Holds an agent to the step's tools and to the fence. */
export class Guard {
  /** Files that the agent asked us to write, and that we did not. */
  readonly #unwritten = new Set<string>();

  constructor(
    private readonly setup: Setup,
    private readonly preset: Preset | undefined,
    private readonly context: ActionContext,
  ) {}

  /** Why a call is refused, if it is. */
  refusal(call: Call): string | undefined {
    const { tools, servers, fence } = this.setup;
    const serverTool = this.preset?.serverTool(call, Object.keys(servers));
    if (serverTool) {
      const allowed =
        serverTool.startsWith(`mcp__${LENDER}__`) ||
        tools.includes("Other") ||
        allowsServerTool(serverTool, tools, Object.keys(servers));
      return allowed ? undefined : `The step does not list the tool ${serverTool}.`;
    }
    const kind = call.kind ?? "other";
    const needed = TOOLS[kind] ?? ["Other"];
    if (kind !== "think" && !needed.some((tool) => tools.includes(tool)))
      return `The step does not list the tool ${needed[0]}.`;
    return pathsOf(call)
      .map((path) => fence.refusal(path, needed === WRITING ? "write" : "read"))
      .find(Boolean);
  }

  get mayAsk(): boolean {
    return this.setup.tools.includes("AskUserQuestion") || !this.setup.isolated;
  }

  /** Does what an allowed call needs done first. */
  prepare(call: Call): void {
    if (this.preset?.files !== "needs-folders" || call.kind !== "edit") return;
    for (const path of pathsOf(call)) mkdirSync(dirname(resolve(this.context.cwd, path)), { recursive: true });
  }

  /** For a call that was made without our leave: what it did that the step forbids, if anything. */
  overstep(call: Call): string | undefined {
    const { tools, servers, fence } = this.setup;
    if (this.preset?.serverTool(call, Object.keys(servers))) return undefined;
    if (call.kind === "execute" && !tools.includes("Bash")) return "The step does not list the tool Bash.";
    const paths = pathsOf(call);
    if (
      TOOLS[call.kind ?? "other"] !== WRITING ||
      paths.some((path) => this.#unwritten.has(resolve(this.context.cwd, path)))
    )
      return undefined;
    if (![...WRITING, "Bash"].some((tool) => tools.includes(tool))) return "The step does not list the tool Write.";
    return paths.map((path) => fence.trespass(path, "write")).find(Boolean);
  }

  async read({ path, line, limit }: acp.ReadTextFileRequest): Promise<acp.ReadTextFileResponse> {
    // A known agent asks before its own Read, and also reads a file in order to write it.
    const writes = this.preset && WRITING.some((tool) => this.setup.tools.includes(tool));
    const bytes = await readFile(this.#allowed(path, writes ? "think" : "read")).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT" && this.preset?.files === "missing-is-empty") return Buffer.alloc(0);
        throw error.code === "ENOENT" ? acp.RequestError.resourceNotFound(path) : error;
      },
    );
    return { content: linesOf(decode(bytes).text, line, limit) };
  }

  async write({ path, content }: acp.WriteTextFileRequest): Promise<void> {
    const file = resolve(this.context.cwd, path);
    this.#unwritten.add(file);
    await this.context.writeFile(this.#allowed(path, "edit"), await encodedLike(file, content));
    this.#unwritten.delete(file);
  }

  #allowed(path: string, kind: acp.ToolKind): string {
    const refusal = this.refusal({ toolCallId: "", kind, locations: [{ path }] });
    if (refusal === undefined) return resolve(this.context.cwd, path);
    throw new acp.RequestError(-32602, refusal);
  }
}

export function pathsOf({ rawInput, locations, content }: Call): string[] {
  const input = isRecord(rawInput) ? rawInput : {};
  return [
    ...(locations ?? []).map(({ path }) => path),
    ...(content ?? []).flatMap((part) => (part.type === "diff" ? part.path : [])),
    ...[input.file_path, input.filePath, input.path].filter((path) => typeof path === "string"),
  ];
}
