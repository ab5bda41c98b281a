import {
  type ActionContext,
  CatalystError,
  type Code,
  type ConfigProblem,
  isCatalystError,
  type PlaybookAction,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { markScript, rawWarnings } from "@catalyst/definition/kit";
import { compiles } from "./compiles.js";
import { Conversation } from "./conversation.js";
import { RUNNER } from "./generated/runner.js";

export interface ScriptConfig {
  /** The body of an async function. What it returns is the step's value. */
  code: Code;
  /** Variables to add to the environment. */
  env?: Record<string, string | number | boolean>;
  /** How long it may run, such as `90s`. There is no limit by default. */
  timeout?: number;
}

/** Runs JavaScript in a Node process of its own, with `get`, `set`, `fs` and `path`. */
export class ScriptAction implements PlaybookAction<ScriptConfig> {
  static readonly primaryProperty = "code";
  static readonly properties = { code: "code", timeout: "duration" } as const;
  static readonly setsVariables = true;
  static readonly setsWith = "set";

  static async check({ code }: ScriptConfig): Promise<ConfigProblem[]> {
    const warnings = rawWarnings(code);
    // Raw text may complete the script in any way, so nothing can be said of its syntax.
    if (warnings.length > 0) return warnings;
    const script = markScript(code);
    if (script.slots.length === 0 && compiles(script.text)) return [];
    const { problem } = (await import("./bind.js")).bind(script);
    return problem ? [problem] : [];
  }

  readonly takesBigIntegers = true;

  async execute({ code, env = {}, timeout }: ScriptConfig, context: ActionContext): Promise<PlaybookActionResult> {
    const script = markScript(code);
    const plain = script.slots.length === 0 && compiles(script.text);
    const { text, problem } = plain
      ? { text: script.text, problem: undefined }
      : (await import("./bind.js")).bind(script);
    if (problem) throw new CatalystError(problem.message, problem.code, problem.guidance);

    const conversation = new Conversation(script.slots, context);
    // A script that makes BigInts of its own wants JavaScript's arithmetic for them.
    const needsDoubles = !/\bBigInt\b|\b(?:\d+|0x[\da-f]+)n\b/.test(text) && conversation.givesBigIntegers(text);
    const program = needsDoubles ? (await import("./doubles.js")).inDoubles(text) : text;
    const result = await context
      .spawn(process.execPath, ["--input-type=commonjs", "--eval", RUNNER], {
        env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])),
        timeout,
        signal: context.signal,
        onDescriptor: (channel) => conversation.begin(program, channel),
      })
      .catch((error: unknown) => {
        if (!isCatalystError(error) || error.code !== "InvalidCwd") throw error;
        throw new CatalystError(error.message, "ScriptInvalidCwd", error.guidance, error);
      });

    if (conversation.result) return conversation.result;
    if (result.timedOut) {
      const guidance = "Raise `timeout`, or look for a loop that never ends.";
      return { error: new CatalystError(`The script was stopped after ${timeout} ms.`, "ScriptTimeout", guidance) };
    }
    if (result.exitCode === 0) return {};
    const ending = result.signal ? `was ended by ${result.signal}` : `exited with code ${result.exitCode}`;
    const tail = typeof result.stderr === "string" ? context.secrets.mask(result.stderr).trimEnd().slice(-2000) : "";
    const message = `The script ${ending}.${tail && `\n${tail}`}`;
    return { error: new CatalystError(message, "ScriptRuntimeError", "To fail with a reason, throw an Error.") };
  }
}
