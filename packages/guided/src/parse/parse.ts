import { type Address, type Diagnostic, DiagnosticsError, type SourceSpan } from "@catalyst/definition";
import type { GuidedPlaybook } from "../playbook.js";
import { Shaper } from "./shape.js";

/** A file as plain data, in the YAML form's keys. */
export interface Document {
  value: unknown;
  locate(address: Address): SourceSpan | undefined;
}

/** Reads YAML or JSON text. Throws a `DiagnosticsError`. */
export type DataReader = (text: string, file: string) => Promise<Document>;

/** Reads either form of a guided playbook. Throws a `DiagnosticsError` that lists every mistake. */
export async function parseGuided(
  text: string,
  file: string,
  readData: DataReader,
): Promise<{ playbook: GuidedPlaybook; warnings: Diagnostic[] }> {
  const document = /\.(md|markdown)$/i.test(file)
    ? (await import("./markdown.js")).readMarkdown(text)
    : await readData(text, file);
  const shaper = new Shaper(document, file);
  const playbook = shaper.playbook();
  if (shaper.diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(shaper.diagnostics);
  return { playbook, warnings: shaper.diagnostics };
}
