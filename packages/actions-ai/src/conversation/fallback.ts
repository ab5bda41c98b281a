import { isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Ending } from "./conversation.js";

interface Rota {
  size: number;
  /** The place of the agent that has the conversation. */
  first: number;
  talk(index: number): Promise<Ending>;
  handTo(index: number): Promise<void>;
  warn(message: string): void;
}

const NOT_SET_UP = [
  "MissingDependency",
  "AIAuthenticationFailed",
  "AIProviderNotFound",
  "AIModelMissing",
  "AIToolNotFound",
  "AIOptionNotSupported",
];

/** Asks each agent once, until one is to be had. If none is, the run waits for the limit that is lifted first. */
export async function firstAvailable({ size, first, talk, handTo, warn }: Rota): Promise<Ending> {
  const limits: { index: number; end: Ending; until: number }[] = [];
  const errors: unknown[] = [];
  let index = first;
  for (let tried = 1; ; tried++) {
    let why: string;
    try {
      const end = await talk(index);
      if (end.kind !== "wait" || end.wait.kind !== "usage-limit") return end;
      limits.push({ index, end, until: end.wait.until ?? Number.MAX_SAFE_INTEGER });
      why = end.wait.message;
    } catch (error) {
      if (!isUnavailable(error, { isFallback: index > 0 })) throw error;
      errors.push(error);
      why = messageOf(error);
    }
    if (size > 1) warn(why);
    if (tried === size) break;
    index = (index + 1) % size;
    await handTo(index);
  }
  const [soonest] = limits.sort((a, b) => a.until - b.until);
  if ((soonest?.index ?? 0) !== index) await handTo(soonest?.index ?? 0);
  if (soonest) return soonest.end;
  throw errors[0];
}

/** A step's own agent that is not set up is a mistake to put right, and a fallback that is not is only no help. */
function isUnavailable(error: unknown, { isFallback }: { isFallback: boolean }): boolean {
  if (!isCatalystError(error)) return false;
  if (error.metadata?.unavailable === true || error.code === "AIPromptTimeout") return true;
  return isFallback && NOT_SET_UP.includes(error.code);
}
