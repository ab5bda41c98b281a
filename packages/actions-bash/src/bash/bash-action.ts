import type { ActionContext, Code, ConfigProblem, PlaybookAction, PlaybookActionResult } from "@catalyst/definition";
import { markScript, rawWarnings } from "@catalyst/definition/kit";
import type { OutputForm } from "../output.js";
import { runShell } from "../run-shell.js";
import { shapeOfCommand } from "../shape.js";
import { type BoundScript, deliver } from "./deliver.js";

export interface BashConfig {
  /** The script. A placeholder in it is bound as a value, and is never read as code. */
  code: Code;
  /** Variables to add to the environment. */
  env?: Record<string, string | number | boolean>;
  /** How long it may run, such as `90s`. There is no limit by default. */
  timeout?: number;
  /**
   * Stops at the first command that fails, also inside a pipeline.
   * @default false
   */
  strict?: boolean;
  /** Makes the value just what it printed: text without its last line breaks, a list of lines, or parsed JSON. */
  output?: OutputForm;
}

/** Only words and spaces, of which none is reserved: there is nothing for a parser to find. */
const SYNTAX =
  /["'`$(){}[\]<>|&;!\\]|\b(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc)\b/;

/** What may begin a `[[ … ]]`, `(( … ))` or subshell. */
const COMPOUND = /\[\[|(?<![$<>=])\(/;

/** Runs a bash script. Its value is `{stdout, stderr, exitCode}`, unless it has `output`. */
export class BashAction implements PlaybookAction<BashConfig> {
  static readonly primaryProperty = "code";
  static readonly shapeOf = shapeOfCommand;
  static readonly properties = { code: "code", timeout: "duration" } as const;
  static readonly dependencies = { cli: [{ name: "bash", installDocs: "https://www.gnu.org/software/bash/" }] };

  readonly beginsOnDescriptor = true;

  static async check({ code, env }: BashConfig): Promise<ConfigProblem[]> {
    const script = markScript(code);
    const valued = Object.entries(env ?? {}).filter(([, value]) => typeof value === "string" && value.includes("{{"));
    if (script.slots.length + valued.length === 0 && !SYNTAX.test(script.text)) return rawWarnings(code);
    const { checkScript } = await import("./check.js");
    return [
      ...checkScript(
        script,
        valued.map(([name]) => name),
      ),
      ...rawWarnings(code),
    ];
  }

  readonly takesBigIntegers = true;

  async execute(config: BashConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const bound = await bindValues(config);
    const { args, onDescriptor } = deliver(bound, config.strict === true);
    return runShell(
      { name: "Bash", program: "bash", args },
      { onDescriptor, descriptorOnStdin: true },
      config,
      context,
    );
  }
}

async function bindValues({ code, env = {}, strict = false }: BashConfig): Promise<BoundScript> {
  const script = markScript(code);
  // Text with none of these can run nowhere, so most scripts without a placeholder need no parser.
  const isHarmless = Object.values(env).every((value) => !/[`(\\]/.test(String(value)));
  const needsOldForm = strict && COMPOUND.test(script.text);
  if (script.slots.length === 0 && isHarmless && !needsOldForm) return { text: script.text, variables: [] };
  return (await import("./bind.js")).bind(script, env, strict);
}
