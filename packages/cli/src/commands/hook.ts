import { json } from "node:stream/consumers";
import { logHook } from "@catalyst/guided/internal";
import { createTemplates } from "@catalyst/template";
import { findRoot } from "../project/root.js";

/** Logs what Claude Code sends a hook. It prints nothing and always exits 0, since either would reach the agent. */
export async function hook(event: string): Promise<number> {
  const { env } = process;
  try {
    const root = findRoot(env.CLAUDE_PROJECT_DIR || process.cwd());
    if (!process.stdin.isTTY)
      await logHook(event, await json(process.stdin), { root, env }, createTemplates().createMasker());
  } catch {}
  return 0;
}
