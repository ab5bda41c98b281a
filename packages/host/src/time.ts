import { type Context, createContext, Script } from "node:vm";
import { CatalystError } from "@catalyst/definition";

/** `setTimeout` fires at once for any longer delay. */
const LONGEST_DELAY = 2 ** 31 - 1;

export function setTimer(milliseconds: number, callback: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number): void => {
    if (left > LONGEST_DELAY) timer = setTimeout(wait, LONGEST_DELAY, left - LONGEST_DELAY);
    else timer = setTimeout(callback, Math.max(0, left));
  };
  wait(milliseconds);
  return () => clearTimeout(timer);
}

let watchdog: { script: Script; context: Context } | undefined;

/** `vm` is here only for its timeout, the one way to interrupt a regular expression on this thread. */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  watchdog ??= { script: new Script("work()"), context: createContext({}) };
  const { script, context } = watchdog;
  context.work = work;
  try {
    const timeout = Math.min(LONGEST_DELAY, Math.max(1, Math.ceil(milliseconds)));
    return script.runInContext(context, { timeout, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new CatalystError(
      `A regular expression was stopped after ${milliseconds} ms.`,
      "TimeLimitExceeded",
      "Look for nested repeats such as (a+)+, or raise limits.regexMilliseconds in .xe/config.yaml.",
    );
  } finally {
    context.work = undefined;
  }
}
