// The table in docs/ai.md. The suite compares each cell with what it found, or writes it under WRITE_AGENT_TABLE=1.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "@catalyst/test-support";
import { expect } from "vitest";
import { SUBJECTS, type Subject } from "./subject.js";

const PAGE = join(REPOSITORY, "docs", "ai.md");
const TABLE = /(?<=<!-- agents -->\n\n)(?:\|.*\n)+/;

export function expectCell(row: string, subject: Subject, found: string) {
  const page = readFileSync(PAGE, "utf8");
  const lines = (TABLE.exec(page)?.[0] ?? "").trim().split("\n");
  const rows = lines.map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const column = SUBJECTS.indexOf(subject) + 1;
  const cells = rows.find(([name]) => name === row) ?? [row, ...SUBJECTS.map(() => "")];
  if (!process.env.WRITE_AGENT_TABLE) return expect(found, `"${row}" in docs/ai.md`).toBe(cells[column]);
  cells[column] = found;
  if (!rows.includes(cells)) rows.push(cells);
  const width = (at: number) => Math.max(...rows.toSpliced(1, 1).map((one) => one[at].length));
  const padded = rows.map((one, line) =>
    one.map((cell, at) => (line === 1 ? "-".repeat(width(at)) : cell.padEnd(width(at)))),
  );
  writeFileSync(
    PAGE,
    page.replace(TABLE, () => padded.map((one) => `| ${one.join(" | ")} |\n`).join("")),
  );
}
