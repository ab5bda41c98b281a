import type { Masker } from "@catalyst/definition";
import type { AutoAgent } from "./own-agent.js";
import type { GuideRequest, GuideResult } from "./request.js";
import type { GuideServices } from "./services.js";

export type { GuideCommand } from "./request.js";
export { listGuided, validateEitherKind } from "./shelf.js";
export type { AutoAgent, GuideRequest, GuideResult, GuideServices };

/** Carries out one command on a guided run. A refusal is thrown. The command `auto` needs `agent`. */
export async function guide(request: GuideRequest, services: GuideServices, agent?: AutoAgent): Promise<GuideResult> {
  if (request.command !== "auto") return (await import("./guide.js")).runCommand(request, services);
  if (!agent) throw new TypeError('The command "auto" needs an agent.');
  return (await import("./auto.js")).runAuto(request, services, agent);
}

/** Adds what a Claude Code hook was told to the run's `events.jsonl`, with secrets masked. */
export async function logHook(
  type: string,
  input: unknown,
  place: Pick<GuideServices, "root" | "env" | "store">,
  masker: Masker,
): Promise<void> {
  (await import("./claude/hook.js")).logHook(type, input, place, masker);
}
