import type { Key } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { password, text } from "@clack/prompts";
import { stderr } from "./io.js";

export interface PromptOptions {
  output: NodeJS.WriteStream;
  signal: AbortSignal;
}

/** How long Ctrl-C may take to stop what is asking. */
const SIGNAL_DELAY = 1000;

/** Shows one of Clack's prompts on stderr. Undefined after Escape or Ctrl-D, or if `signal` aborts or the input ends. */
export async function prompted<T>(
  prompt: (options: PromptOptions) => Promise<T | symbol>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  if (signal?.aborted) return undefined;
  // Clack never stops listening to a signal, so it gets one that cannot abort once the prompt has ended.
  const own = new AbortController();
  const withdraw = (): void => own.abort();
  let interrupted = false;
  const onKey = (_text: string | undefined, { ctrl, name }: Key): void => {
    if (ctrl && name === "c") interrupted = true;
    if (ctrl && name === "d") withdraw();
  };
  signal?.addEventListener("abort", withdraw);
  process.stdin.on("keypress", onKey).on("end", withdraw);
  const result = await prompt({ output: stderr.stream, signal: own.signal });
  process.stdin.off("keypress", onKey).off("end", withdraw);
  signal?.removeEventListener("abort", withdraw);

  // To Clack, Ctrl-C is the same as Escape. Here it interrupts the command, as it does at any other time.
  if (interrupted) {
    process.kill(process.pid, "SIGINT");
    await sleep(SIGNAL_DELAY, undefined, { signal }).catch(() => {});
  }
  return typeof result === "symbol" ? undefined : result;
}

/** Asks for one line of text. Undefined after Escape. */
export function askText(
  message: string,
  { secret = false, signal }: { secret?: boolean; signal?: AbortSignal } = {},
): Promise<string | undefined> {
  const ask = secret ? password : text;
  return prompted<string>(async (options) => (await ask({ ...options, message, withGuide: false })) ?? "", signal);
}
