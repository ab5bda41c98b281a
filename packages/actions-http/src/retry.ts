import { setTimeout as sleep } from "node:timers/promises";
import type { ActionContext, PlaybookActionResult } from "@catalyst/definition";
import { attempt } from "./attempt.js";
import type { Reply } from "./reply.js";
import type { HttpRequest } from "./request.js";

const FIRST_PAUSE = 250;
const LONGEST_BACKOFF = 10_000;
/** A server that asks for more is not tried again, since waiting here holds a process. */
const LONGEST_PAUSE = 60_000;

export async function sendWithRetries(
  request: HttpRequest,
  retries: number,
  context: ActionContext,
): Promise<PlaybookActionResult<Reply>> {
  for (let tried = 0; ; tried++) {
    const { reply, error, transient } = await attempt(request, context);
    if (!error) return { value: reply };
    const failed = { code: error.code, message: error.message, value: reply, error };
    if (!transient || tried >= retries) return failed;
    const backoff = Math.min(FIRST_PAUSE * 2 ** tried, LONGEST_BACKOFF) * (1 - Math.random() / 5);
    const pause = Math.ceil(retryAfter(reply?.headers["retry-after"]) ?? backoff);
    if (pause > LONGEST_PAUSE) {
      context.logger.warning(
        `${error.message} The server asks for a pause of ${Math.ceil(pause / 1000)} s, so it is not tried again.`,
      );
      return failed;
    }
    context.logger.verbose(`${error.message} Trying again in ${pause} ms (${tried + 1} of ${retries}).`);
    await sleep(pause, undefined, { signal: context.signal }).catch(() => context.signal.throwIfAborted());
  }
}

/** Milliseconds, from a count of seconds or a date. */
function retryAfter(header = ""): number | undefined {
  if (/^\d+(\.\d+)?$/.test(header)) return Number(header) * 1000;
  const time = Date.parse(header);
  return Number.isNaN(time) ? undefined : Math.max(0, time - Date.now());
}
