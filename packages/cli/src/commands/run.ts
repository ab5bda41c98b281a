import type { InputParameter, LoadedPlaybook } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { type Catalyst, createCatalyst } from "../compose/catalyst.js";
import { firstLine, formatTable, indent } from "../terminal/format.js";
import { isInteractive, printable, stderr, stdout } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";
import { givenInputs, type InputFlags } from "./inputs.js";
import { type HostFlags, openProject } from "./open.js";

export interface RunFlags extends SessionFlags, InputFlags, HostFlags {
  runId?: string;
  whatIf?: boolean;
  worktree?: boolean;
  share?: boolean;
}

export async function run(reference: string, flags: RunFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const loaded = await catalyst.loader.load(reference, { cwd: process.cwd() });
  const inputs = await givenInputs(flags, loaded.playbook.inputs);
  if (flags.whatIf) return (await import("./what-if.js")).showWhatIf(catalyst, loaded, inputs, flags);
  const terminal = new Terminal(catalyst, flags);
  if (isInteractive() && !flags.autonomous) await askForMissing(catalyst, loaded, inputs, terminal.signal);
  const { runId, worktree, share } = flags;
  return terminal.interrupted ?? terminal.finish(await terminal.runs.run(loaded, inputs, { runId, worktree, share }));
}

/** Shows a playbook's own help: what it is for, and its inputs. */
export async function describe(reference: string): Promise<number> {
  const { loader } = await createCatalyst();
  const {
    name,
    description,
    inputs = [],
    outputs = {},
    secrets = [],
  } = (await loader.load(reference, { cwd: process.cwd() })).playbook;
  stdout.line(
    `Usage: catalyst run ${reference} ${inputs.flatMap((input) => (isMissing(input, {}) ? `-i ${input.name}=<${input.type}> ` : [])).join("")}[options]\n`,
  );
  stdout.line(printable(description?.trim() || name));
  const rows = inputs.map((input) => [
    input.name,
    input.allowed?.join(" | ") ?? input.type,
    noteOn(input),
    firstLine(input.description, 200),
  ]);
  stdout.line(rows.length > 0 ? `\nInputs:\n${indent(formatTable(rows))}` : "\nIt takes no inputs.");
  if (secrets.length > 0) stdout.line(`\nSecrets, from the environment: ${secrets.join(", ")}`);
  if (Object.keys(outputs).length > 0) stdout.line(`\nOutputs:\n${indent(formatTable(Object.entries(outputs)))}`);
  stdout.line('\nFor the options, see "catalyst run --help".');
  return 0;
}

function noteOn({ required, secret, default: fallback }: InputParameter): string {
  if (fallback === undefined) return `${required ? "required" : "optional"}${secret ? ", secret" : ""}`;
  return secret
    ? "secret"
    : `default: ${firstLine(typeof fallback === "string" ? fallback : stringifyJson(fallback), 40)}`;
}

function isMissing({ name, required, default: fallback }: InputParameter, given: Record<string, unknown>): boolean {
  return required === true && fallback == null && given[name] == null;
}

async function askForMissing(
  catalyst: Catalyst,
  loaded: LoadedPlaybook,
  inputs: Record<string, unknown>,
  signal: AbortSignal,
): Promise<void> {
  const missing = loaded.playbook.inputs?.filter((input) => isMissing(input, inputs)) ?? [];
  // Nobody should type answers for a playbook that is then refused.
  if (missing.length === 0 || (await catalyst.validate(loaded)).some(({ severity }) => severity === "error")) return;
  const { askText } = await import("../terminal/prompt.js");
  for (const input of missing) {
    const { name, description, allowed, type, secret } = input;
    const label = `${name} ${stderr.colors.dim(`(${allowed?.join(" | ") ?? type}) ${firstLine(description, 200)}`)}`;
    for (;;) {
      const text = await askText(label, { secret, signal });
      if (text === undefined) return;
      const [problem] = catalyst.checkInputs([input], { [name]: text });
      if (problem) stderr.line(stderr.colors.red(`  ${problem.message} ${problem.guidance}`));
      if (problem) continue;
      inputs[name] = text;
      break;
    }
  }
}
