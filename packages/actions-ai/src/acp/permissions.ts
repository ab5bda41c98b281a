import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
  ToolKind,
} from "@agentclientprotocol/sdk";
import { isRecord } from "@catalyst/definition/kit";
import type { Fence } from "../files/fence.js";

const WRITING = ["Write", "Edit"];
/** The tools of a step that allow each kind of call. */
const TOOLS: Partial<Record<ToolKind, string[]>> = {
  read: ["Read"],
  search: ["Grep", "Glob"],
  edit: WRITING,
  delete: WRITING,
  move: WRITING,
  execute: ["Bash"],
  fetch: ["WebFetch", "WebSearch"],
};

export const DEFAULT_TOOLS = ["Read", "Write", "Edit", "Grep", "Glob"];

/** Why a call is refused, if it is. */
export function refusalOf(call: Omit<ToolCallUpdate, "toolCallId">, tools: string[], fence: Fence): string | undefined {
  const kind = call.kind ?? "other";
  const needed = TOOLS[kind] ?? ["Other"];
  if (kind !== "think" && !needed.some((tool) => tools.includes(tool)))
    return `The step does not list the tool ${needed[0]}.`;
  const input = isRecord(call.rawInput) ? call.rawInput : {};
  const paths = [
    ...(call.locations ?? []).map(({ path }) => path),
    ...(call.content ?? []).flatMap((content) => (content.type === "diff" ? content.path : [])),
    ...[input.file_path, input.path].filter((path) => typeof path === "string"),
  ];
  return paths.map((path) => fence.refusal(path, needed === WRITING ? "write" : "read")).find(Boolean);
}

/** Never an option that lasts, since the next call has to be checked too. */
export function decide({ options }: RequestPermissionRequest, allow: boolean): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === (allow ? "allow_once" : "reject_once"));
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}
