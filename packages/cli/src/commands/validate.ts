import { CatalystError, type Diagnostic, failsValidation } from "@catalyst/definition";
import { checkPlaybooks } from "@catalyst/project";
import { createCatalyst } from "../compose/catalyst.js";
import { diagnosticJson, formatDiagnostic } from "../terminal/format.js";
import { stdout } from "../terminal/io.js";

export async function validate(
  given: string[],
  { json, strict }: { json?: boolean; strict?: boolean },
): Promise<number> {
  const catalyst = await createCatalyst();
  const references = given.length > 0 ? given : catalyst.loader.list({ own: true }).map(({ path }) => path);
  if (references.length === 0) {
    throw new CatalystError(
      "There are no playbooks in .xe/playbooks/.",
      "PlaybookNotFound",
      'Name a file, or make a first playbook with "catalyst init".',
    );
  }
  const diagnostics = await checkPlaybooks(catalyst, references, process.cwd());
  if (json) stdout.json({ diagnostics: diagnostics.map(diagnosticJson) });
  else {
    for (const diagnostic of diagnostics) stdout.line(`${formatDiagnostic(diagnostic, stdout.colors)}\n`);
    stdout.line(`Checked ${counted(references.length, "playbook")}: ${tally(diagnostics)}.`);
  }
  const rules = { strict, hints: catalyst.config.validate?.hints };
  return diagnostics.some((diagnostic) => failsValidation(diagnostic, rules)) ? 2 : 0;
}

function tally(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const hints = diagnostics.filter(({ severity, hint }) => severity !== "error" && hint).length;
  const warnings = diagnostics.length - errors - hints;
  const mistakes =
    errors + warnings === 0 ? "no mistakes" : `${counted(errors, "error")}, ${counted(warnings, "warning")}`;
  return hints === 0 ? mistakes : `${mistakes}, ${counted(hints, "hint")}`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
