import type { ExecutionResult } from "@catalyst/definition";
import { CatalystError, isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { type Command, CommanderError } from "commander";
import { type HostFlags, openForReading } from "../commands/open.js";
import { diagnosticJson, formatDiagnostic, formatError } from "../terminal/format.js";
import { stderr, stdout } from "../terminal/io.js";

/** Says why a command was refused, and gives its exit code. */
export async function reportRefusal(
  thrown: unknown,
  { program, json, debug }: { program: Command; json: boolean; debug: boolean },
): Promise<number> {
  const usage = thrown instanceof CommanderError;
  const error = isCatalystError(thrown)
    ? thrown
    : usage
      ? new CatalystError(thrown.message.replace(/^error: /, ""), "InvalidUsage", 'See "catalyst --help".')
      : new CatalystError(messageOf(thrown), "InternalError", "Add --debug to see where it happened.");
  const diagnostics = isDiagnosticsError(error) ? error.diagnostics.filter(({ hint }) => !hint) : undefined;

  if (diagnostics)
    stderr.line(diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, stderr.colors)).join("\n\n"));
  else stderr.line(usage ? error.guidance : formatError(error, stderr.colors));
  if (debug) console.error(thrown);

  const command = program.commands.find((other) => other.name() === program.args[0]);
  if (json && command?.name() === "validate") {
    stdout.json({
      diagnostics: (diagnostics ?? [{ severity: "error" as const, ...error.toJSON() }]).map(diagnosticJson),
    });
  } else if (json) {
    // A refused rerun has no run of its own yet.
    const isOfRun = command?.registeredArguments[0]?.name() === "run" && command.name() !== "rerun";
    const runId = isOfRun ? command.args[0] : undefined;
    const { code, message, guidance } = error;
    const nothing = { runId: null, status: "failed", outputs: {}, waiting: [], failures: [] };
    stdout.json({
      ...((await statusOf(runId, command?.opts() ?? {})) ?? nothing),
      error: { code, message, guidance, step: null },
      diagnostics: diagnostics?.map(diagnosticJson),
    });
  }
  return error.code === "InternalError" ? 1 : 2;
}

/** A refusal leaves a run as it was, and says so. */
async function statusOf(runId: string | undefined, flags: HostFlags): Promise<ExecutionResult | undefined> {
  try {
    return runId === undefined ? undefined : await (await openForReading(flags)).status(runId);
  } catch {
    return undefined;
  }
}
