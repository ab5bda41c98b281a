import type { MarkdownOutline } from "./markdown/outline.js";

/** Reads what a Markdown playbook says of itself: its front matter, its purpose and its inputs. */
export async function outlineMarkdown(text: string): Promise<MarkdownOutline> {
  return (await import("./markdown/outline.js")).outline(text);
}
