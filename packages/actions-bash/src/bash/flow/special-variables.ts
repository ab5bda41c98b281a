import { evaluate } from "./arithmetic.js";
import { takeAsCode, takeAsCommand } from "./code.js";
import { expose } from "./dangers.js";
import { expandAgain } from "./expand.js";
import type { Shell } from "./shell.js";
import { after, type Text } from "./text.js";

type Use = (shell: Shell, text: Text, name: string) => void;

const integer: Use = (shell, text) => evaluate(shell, text);
const code: Use = (shell, text, name) => takeAsCode(shell, text, name);
const program: Use = (shell, text) => takeAsCommand(shell, text);

/** A prompt's octal escapes are decoded first, and what they give is expanded too. */
export function expandPrompt(shell: Shell, text: Text): Text {
  expose(shell, after("decoded", text), "expansion");
  return expandAgain(shell, text);
}

/** The variables whose text bash, or a program that it starts, does more with than keep. */
const USES = new Map<string, Use>([
  ...["RANDOM", "SRANDOM", "OPTIND", "HISTCMD", "SECONDS", "BASHPID", "MAILCHECK"].map(
    (name) => [name, integer] as const,
  ),
  [
    "PS4",
    (shell, text) => {
      expandPrompt(shell, text);
      shell.handlers.set(`PS4 ${text}`, () => expandAgain(shell, text));
    },
  ],
  [
    "BASH_ENV",
    (shell, text) => {
      expose(shell, text, "expansion");
      takeAsCommand(shell, expandAgain(shell, text));
    },
  ],
  ["BASH_CMDS", program],
  ["LD_PRELOAD", program],
  ...["PROMPT_COMMAND", "BASH_ALIASES", "FCEDIT", "GIT_SSH_COMMAND", "GIT_EDITOR", "GIT_PAGER", "PERL5OPT"].map(
    (name) => [name, code] as const,
  ),
]);

export const SPECIAL_NAMES = [...USES.keys()];

/** Only an interactive shell expands these, so `ENV={{stage}}` is text in any other. */
export const INTERACTIVE_NAMES = ["ENV", "PS0", "PS1", "PS2", "MAILPATH"];

/** They are arrays before the script says so. */
export const ARRAY_NAMES = ["BASH_ALIASES", "BASH_CMDS", "BASH_REMATCH", "COPROC", "DIRSTACK", "PIPESTATUS"];

export function followSpecial(shell: Shell, name: string, text: Text): void {
  USES.get(name)?.(shell, text, name);
}
