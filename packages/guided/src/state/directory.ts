import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathFrom, readText, writeWhole } from "../files.js";

const FOLDERS = ["inventory", "diagrams", "docs", "review", "artifacts", "evidence", "decisions"];

export const EVIDENCE_HEADER = "| ID | Statement | Source | Certainty | Impact | Notes |\n|---|---|---|---|---|---|";
export const DECISION_HEADER =
  "| Time | Decision or question | Options | Chosen | Rationale | Evidence | Follow-up |\n|---|---|---|---|---|---|---|";

const STUBS = new Map([
  ["RunSpec.md", "# Run Spec\n\n## Scope\n\n## Sources\n\n## Deliverables\n"],
  ["EvidenceRegistry.md", `# Evidence Registry\n\n${EVIDENCE_HEADER}\n`],
  ["DecisionLog.md", `# Decision Log\n\n${DECISION_HEADER}\n`],
  ["review/report.md", "# Review Report\n"],
  ["review/issues.md", "# Issues\n"],
  ["deliverables.md", "# Deliverables\n"],
]);

const BEGIN = "<!-- catalyst: compiled when the run ended; changes between these marks are overwritten -->";
const END = "<!-- /catalyst -->";
const COMPILED = new RegExp(`\\n*${BEGIN}[\\s\\S]*${END}`);

export function prepareDirectory(directory: string): void {
  for (const folder of FOLDERS) mkdirSync(join(directory, folder), { recursive: true });
  for (const [file, text] of STUBS) if (!existsSync(join(directory, file))) writeWhole(join(directory, file), text);
}

/** Whether the file is one that we wrote, and nobody has added to. Saving it again is no change. */
export function isStub(directory: string, path: string): boolean {
  const stub = STUBS.get(pathFrom(directory, path));
  return stub !== undefined && authoredText(path).replace(/\s/g, "") === stub.replace(/\s/g, "");
}

/** A file without the part that we compiled. */
export function authoredText(path: string): string {
  return (readText(path) ?? "").replace(COMPILED, "");
}

/** Puts our part after whatever the agent wrote. */
export function compileInto(path: string, text: string): void {
  writeWhole(path, `${authoredText(path).trimEnd()}\n\n${BEGIN}\n\n${text.trim()}\n\n${END}\n`);
}
