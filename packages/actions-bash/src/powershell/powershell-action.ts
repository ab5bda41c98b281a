import type { ActionContext, Code, ConfigProblem, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { markScript, rawWarnings } from "@catalyst/definition/kit";
import { RUNNER } from "../generated/runner.js";
import type { OutputForm } from "../output.js";
import { runShell } from "../run-shell.js";
import { shapeOfCommand } from "../shape.js";
import { evaluatedValues } from "./check.js";
import { messageFor } from "./message.js";

export interface PowerShellConfig {
  /** The script. A placeholder in it is bound as a value, and is never read as code. */
  code: Code;
  /** Variables to add to the environment. */
  env?: Record<string, string | number | boolean>;
  /** How long it may run, such as `90s`. There is no limit by default. */
  timeout?: number;
  /**
   * Stops at the first command or program that fails.
   * @default false
   */
  strict?: boolean;
  /** Makes the value just what it printed: text without its last line breaks, a list of lines, or parsed JSON. */
  output?: OutputForm;
}

/** Runs a PowerShell 7 script. Its value is `{stdout, stderr, exitCode}`, unless it has `output`. */
export class PowerShellAction implements PlaybookAction<PowerShellConfig> {
  static readonly actionType = "powershell";
  static readonly primaryProperty = "code";
  static readonly shapeOf = shapeOfCommand;
  static readonly properties = { code: "code", timeout: "duration" } as const;
  static readonly dependencies = {
    cli: [
      { name: "pwsh", installDocs: "https://learn.microsoft.com/powershell/scripting/install/installing-powershell" },
    ],
  };

  /** Only PowerShell can parse PowerShell, so syntax errors are found when the step starts, before any of it runs. */
  static check({ code }: PowerShellConfig): ConfigProblem[] {
    return [...evaluatedValues(markScript(code)), ...rawWarnings(code)];
  }

  readonly takesBigIntegers = true;

  async execute(config: PowerShellConfig, context: ActionContext): Promise<PlaybookActionResult> {
    // .NET cannot open descriptor 3 on Windows. The runner reads stdin to its end, so the script still sees end of file.
    const stdin = messageFor(markScript(config.code), config.strict === true);
    const args = ["-NoLogo", "-NoProfile", "-NonInteractive", "-Command", RUNNER];
    return runShell({ name: "PowerShell", program: "pwsh", args }, { stdin }, config, context);
  }
}
