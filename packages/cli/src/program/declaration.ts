import type { Command } from "commander";

/** One command. Its code is loaded only when it is run. */
export interface Declaration {
  /** Its name and arguments, such as `logs <run> [step]`. */
  usage: string;
  /** Without one, it is hidden. */
  description?: string;
  /** It prints for another program, so it has neither `--json` nor `--debug`. */
  bare?: boolean;
  /** Adds its flags and its action, which gives its exit code to `exit`. */
  declare(command: Command, exit: (code: number) => void): void;
}
