import {
  type ActionContext,
  CatalystError,
  isCatalystError,
  type PlaybookActionResult,
  type ProcessOptions,
  type ProcessResult,
} from "@catalyst/definition";
import { type OutputForm, valueAs } from "./output.js";

const TAIL_LINES = 10;
const TAIL_LENGTH = 2000;

export interface Shell {
  /** What its error codes begin with. */
  name: "Bash" | "PowerShell";
  program: string;
  args: string[];
}

interface Settings {
  env?: Record<string, string | number | boolean>;
  timeout?: number;
  output?: OutputForm;
}

/** Runs a shell, and turns how it ended into a step's result. `delivery` sends it the script. */
export async function runShell(
  { name, program, args }: Shell,
  delivery: Pick<ProcessOptions, "stdin" | "onDescriptor" | "descriptorOnStdin">,
  { env = {}, timeout, output }: Settings,
  context: ActionContext,
): Promise<PlaybookActionResult> {
  const variables = Object.fromEntries(Object.entries(env).map(([key, value]) => [key, String(value)]));
  const options = { ...delivery, env: variables, timeout, signal: context.signal };
  const result = await context.spawn(program, args, options).catch((error: unknown) => {
    if (!isCatalystError(error) || error.code !== "InvalidCwd") throw error;
    throw new CatalystError(error.message, `${name}InvalidCwd`, error.guidance, error);
  });
  const { stdout, stderr, exitCode, signal } = result;
  const printed: PlaybookActionResult =
    output && typeof stdout === "string"
      ? valueAs(output, stdout, `${name}OutputNotJson`)
      : { value: output ? stdout : { stdout, stderr, exitCode } };
  const { value } = printed;
  if (result.timedOut) {
    const message = `The command was stopped after ${timeout} ms.${tailOf(result, context)}`;
    return {
      value,
      error: new CatalystError(message, `${name}Timeout`, "Raise `timeout`, or find what it waits for."),
    };
  }
  if (exitCode === 0) return printed;
  const ending = signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  const guidance =
    exitCode === 127 && !isAboutVariable(stderr)
      ? "Code 127 means that a program was not found. Install it, or add its folder to the PATH."
      : "Fix the cause and resume the run, or give the step an `errorPolicy` if it may fail.";
  const message = `The command ${ending}.${tailOf(result, context)}`;
  return { value, error: new CatalystError(message, `${name}CommandFailed`, guidance) };
}

/** `bash -c` also exits with 127 for a variable that is not set. */
function isAboutVariable(stderr: ProcessResult["stderr"]): boolean {
  return typeof stderr === "string" && /(unbound variable|parameter (null or )?not set)\n$/.test(stderr.slice(-100));
}

/** Test runners report on stdout and most other programs on stderr, so both are shown. */
function tailOf({ stdout, stderr }: ProcessResult, { secrets }: ActionContext): string {
  const tails = [stdout, stderr].map((output) => {
    if (typeof output !== "string") return output.$unusable.message;
    // Masking comes first, since a secret that is cut in two would no longer be found.
    const text = secrets.mask(output).trimEnd();
    const lines = text
      .slice(-TAIL_LENGTH)
      .replace(/^\p{Surrogate}/u, "")
      .split("\n");
    const tail = lines.slice(-TAIL_LINES).join("\n");
    return tail.length < text.length ? `…${tail}` : tail;
  });
  return tails.map((tail) => tail && `\n${tail}`).join("");
}
