import { json } from "node:stream/consumers";
import { logHook } from "@catalyst/guided/internal";
import { createTemplates } from "@catalyst/template";
import { guideServices } from "../compose/guides.js";

/** Logs what Claude Code sends a hook. It prints nothing and always exits 0, since either would reach the agent. */
export async function hook(event: string): Promise<number> {
  try {
    const services = guideServices(process.env.CLAUDE_PROJECT_DIR || undefined);
    if (!process.stdin.isTTY)
      await logHook(event, await json(process.stdin), services, createTemplates().createMasker());
  } catch {}
  return 0;
}
