import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, isCatalystError, isDiagnosticsError } from "@catalyst/definition";
import type { GuideServices } from "./services.js";

/** The files of the guided playbooks that can be named without a path. */
export function listGuided(root: string): string[] {
  const shelf = join(root, ".claude", "playbooks");
  return (existsSync(shelf) ? readdirSync(shelf) : []).filter((name) => /\.(ya?ml|md)$/i.test(name)).sort();
}

/** A file does not say which kind it is. One that has these mistakes as an ordinary playbook may be a guided one. */
export async function validateEitherKind(
  playbook: string,
  ordinary: Diagnostic[],
  services: GuideServices,
): Promise<Diagnostic[]> {
  const shelved = /\.claude[\\/]playbooks[\\/]/.test(playbook);
  if (!shelved && !ordinary.some(({ severity }) => severity === "error")) return ordinary;
  const looksGuided = ordinary.some(
    ({ code, message }) => code === "PlaybookNotFound" || /"(goal|exit_criteria|depends_on)"/.test(message),
  );
  if (!shelved && !looksGuided) return ordinary;
  try {
    const { runCommand } = await import("./guide.js");
    return (await runCommand({ playbook, command: "dry-run" }, services)).warnings;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    return isDiagnosticsError(error) && !error.diagnostics.some(({ code }) => code === "NotGuided")
      ? error.diagnostics
      : ordinary;
  }
}
