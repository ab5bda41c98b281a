import type { MarkedScript } from "@catalyst/definition/kit";
import { runHandlers } from "./command.js";
import { Shell, type Source, TooComplex } from "./shell.js";
import { followSpecial } from "./special-variables.js";
import { mark, RESERVED } from "./text.js";
import { run } from "./walk.js";

export type { Hint, Source } from "./shell.js";

/** Each map is keyed by the index of a source. */
export type Findings = Pick<Shell, "hints" | "refusals" | "oldBashRefusals">;

/**
 * Follows each value along every path through a script, without running it. `sources` has the script's slots first,
 * in their order. Hints need no values, and refusals do.
 */
export function followValues(script: MarkedScript, sources: readonly Source[]): Findings {
  const text = script.text
    .replace(RESERVED, "?")
    .replace(new RegExp(`${script.prefix}(\\d+)_`, "g"), (_marker, index: string) => mark(Number(index), "placed"));
  const shell = new Shell(text, sources);
  try {
    for (const [index, { variable, fromEnv }] of sources.entries()) {
      // Bash takes no integer variable from its environment as arithmetic.
      if (fromEnv && !/^(?:S?RANDOM|OPTIND|SECONDS|HISTCMD)$/.test(variable))
        followSpecial(shell, variable, [mark(index, "copied")]);
    }
    run(shell, shell.parse(text));
    runHandlers(shell);
    for (const ending of shell.endings.values()) ending();
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    for (const index of sources.keys()) {
      if (!shell.hints.has(index))
        shell.hints.set(index, { kind: "unfollowed", taker: "the end of so many calls and loops" });
    }
  }
  return shell;
}
