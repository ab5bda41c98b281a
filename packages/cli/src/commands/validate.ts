import { CatalystError, type Diagnostic, isCatalystError } from "@catalyst/definition";
import { type Catalyst, createCatalyst } from "../catalyst.js";
import { formatDiagnostic } from "../terminal/format.js";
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
  const diagnostics = await diagnosticsOf(catalyst, references);
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (json) stdout.json({ diagnostics: diagnostics.map(diagnosticJson) });
  else {
    for (const diagnostic of diagnostics) stdout.line(`${formatDiagnostic(diagnostic, stdout.colors)}\n`);
    const found =
      diagnostics.length === 0
        ? "no mistakes"
        : `${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}`;
    stdout.line(`Checked ${counted(references.length, "playbook")}: ${found}.`);
  }
  return errors > 0 || (strict && diagnostics.length > 0) ? 2 : 0;
}

/** A child that several playbooks call has its mistakes listed once. */
export async function diagnosticsOf(catalyst: Catalyst, references: string[]): Promise<Diagnostic[]> {
  const unique = new Map<string, Diagnostic>();
  for (const reference of references) {
    let found: Diagnostic[];
    try {
      found = await catalyst.validate(await catalyst.loader.load(reference, { cwd: process.cwd() }));
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      found = [{ file: reference, severity: "error", ...error.toJSON() }];
    }
    for (const diagnostic of found) unique.set(JSON.stringify(diagnosticJson(diagnostic)), diagnostic);
  }
  return [...unique.values()];
}

/** Tools get the fix as part of the message, and always a place. */
export function diagnosticJson({
  file = "",
  line = 1,
  column = 1,
  severity,
  code,
  message,
  guidance,
}: Diagnostic): Diagnostic {
  return { file, line, column, severity, code, message: [message, guidance].filter(Boolean).join(" ") };
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
