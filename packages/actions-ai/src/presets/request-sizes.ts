import { valueAt } from "./own-settings.js";
import type { Reader } from "./preset.js";

/** For an agent that reports, as the context in use, the tokens of the request that it has just made. */
export function requestSizes(): Reader {
  let last: unknown;
  return (_method, { update }) => {
    const kind = valueAt(update, "sessionUpdate");
    if (kind === "tool_call" || kind === "agent_message_chunk") last = undefined;
    const used = valueAt(update, "used");
    // The same figure again, with nothing said in between, is a repeat.
    if (kind !== "usage_update" || typeof used !== "number" || used === last) return undefined;
    last = used;
    return { used };
  };
}
