import type { Machine } from "@catalyst/definition";
import type { AgentFinding } from "./choice/installed.js";
import type { MarkdownOutline } from "./markdown/outline.js";

/** Reads what a Markdown playbook says of itself: its front matter, its purpose and its inputs. */
export async function outlineMarkdown(text: string): Promise<MarkdownOutline> {
  return (await import("./markdown/outline.js")).outline(text);
}

/** Each coding agent that `use` knows, with where it is on this machine or how to get it. */
export async function findAgents(machine: Machine): Promise<AgentFinding[]> {
  return (await import("./choice/installed.js")).agentFindings(machine);
}
