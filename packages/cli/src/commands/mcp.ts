import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import { guide } from "@catalyst/guided/internal";
import { serve } from "@catalyst/mcp";
import { type Catalyst, createCatalyst } from "../catalyst.js";
import { sendConsoleToStderr } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { guideServices } from "../wiring/guide-services.js";
import { logsJson } from "./logs.js";
import { listed } from "./reference.js";
import { diagnosticsOf } from "./validate.js";

export async function mcp({ allowApprove }: { allowApprove?: boolean }, version: string): Promise<number> {
  // Stdout carries the protocol, so a project's own actions must not print there.
  sendConsoleToStderr();
  const catalyst = await createCatalyst();
  const services = guideServices();
  const terminal = new Terminal(catalyst, {});
  const shelf = join(catalyst.root, ".claude", "playbooks");
  await serve(
    {
      engine: catalyst,
      list: async () => ({
        playbooks: await listed(catalyst.loader),
        guided: (existsSync(shelf) ? readdirSync(shelf) : []).filter((name) => /\.(ya?ml|md)$/i.test(name)).sort(),
      }),
      validate: (playbook) => validateEither(catalyst, playbook),
      logs: logsJson,
      guide: (call) => guide(call, services),
    },
    { version, allowApprove, signal: terminal.signal },
  );
  return terminal.interrupted ?? 0;
}

/** A file does not say which kind it is. One that fails as an ordinary playbook may be a guided one. */
async function validateEither(catalyst: Catalyst, playbook: string): Promise<Diagnostic[]> {
  const shelved = /\.claude[\\/]playbooks[\\/]/.test(playbook);
  const ordinary = await diagnosticsOf(catalyst, [playbook]);
  if (!shelved && !ordinary.some(({ severity }) => severity === "error")) return ordinary;
  const looksGuided = ordinary.some(
    ({ code, message }) => code === "PlaybookNotFound" || /"(goal|exit_criteria|depends_on)"/.test(message),
  );
  if (!shelved && !looksGuided) return ordinary;
  try {
    return (await guide({ playbook, command: "dry-run" }, guideServices())).warnings;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return isDiagnosticsError(error) && !error.diagnostics.some(({ code }) => code === "NotGuided")
      ? error.diagnostics
      : ordinary;
  }
}
