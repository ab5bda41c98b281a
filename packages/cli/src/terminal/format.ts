import type { Diagnostic, RunStatus, Spending, StepStatus } from "@catalyst/definition";
import type { Colors } from "./colors.js";
import { printable } from "./io.js";

const WIDEST_EXCERPT = 140;

export function formatDiagnostic(
  { file, line, column, length = 1, excerpt, severity, hint, code, message, guidance }: Diagnostic,
  colors: Colors,
): string {
  const paint = severity === "error" ? colors.red : colors.yellow;
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  const lines = [
    `${place ? `${colors.bold(place)}  ` : ""}${paint(severity === "error" ? code : `${hint ? "hint" : "warning"} ${code}`)}`,
  ];
  if (excerpt !== undefined && column !== undefined) {
    const skipped = excerpt.length > WIDEST_EXCERPT ? Math.max(0, column - 1 - WIDEST_EXCERPT / 2) : 0;
    const shown = excerpt.slice(skipped, skipped + WIDEST_EXCERPT).replaceAll("\t", " ");
    const before = column - 1 - skipped;
    const marks = "^".repeat(Math.max(1, Math.min(length, shown.length - before)));
    lines.push(
      `  ${colors.dim(`${line} |`)} ${printable(shown)}`,
      `  ${colors.dim(`${" ".repeat(String(line).length)} |`)} ${" ".repeat(before)}${paint(marks)}`,
    );
  }
  lines.push(indent(printable([message, guidance].filter(Boolean).join(" "))));
  return lines.join("\n");
}

/** Tools get the fix as part of the message, and always a place. */
export function diagnosticJson({
  file = "",
  line = 1,
  column = 1,
  severity,
  hint,
  code,
  message,
  guidance,
}: Diagnostic): Diagnostic {
  return { file, line, column, severity, hint, code, message: [message, guidance].filter(Boolean).join(" ") };
}

export function formatError(
  { code, message, guidance }: { code: string; message: string; guidance?: string },
  colors: Colors,
): string {
  const [first, ...rest] = printable(message).split("\n");
  return [
    `${colors.red(code)}: ${first}`,
    ...rest.map((line) => indent(line)),
    ...(guidance ? [indent(printable(guidance))] : []),
  ].join("\n");
}

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${(milliseconds / 1000).toFixed(1)}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m${seconds % 60}s` : `${Math.floor(minutes / 60)}h${minutes % 60}m`;
}

export function formatSpending({ usd, tokens }: Spending): string {
  return `${tokens === undefined ? "tokens unknown" : `${tokens.toLocaleString("en-US")} tokens`}, ${usd === undefined ? "cost unknown" : `$${usd.toFixed(4)}`}`;
}

export function formatStatus(status: RunStatus | StepStatus, colors: Colors): string {
  const paints: Partial<Record<typeof status, (text: string) => string>> = {
    completed: colors.green,
    failed: colors.red,
    running: colors.cyan,
    skipped: colors.dim,
    cancelled: colors.dim,
  };
  return (paints[status] ?? colors.yellow)(status);
}

/** Columns as wide as their widest cell. */
export function formatTable(rows: string[][]): string {
  const width = (cell: string): number => printable(cell).length;
  const widths =
    rows[0]?.map((_, column) => rows.reduce((widest, row) => Math.max(widest, width(row[column] ?? "")), 0)) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - width(cell)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function firstLine(text = "", width = 80): string {
  const [line = "", ...more] = printable(text).trim().split("\n");
  return line.length > width || more.length > 0 ? `${line.slice(0, width - 1)}…` : line;
}

export function formatTime(time: number): string {
  return Number.isNaN(time) ? "" : `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

/** A step as people know it, after the items of the loops around it. */
export function formatLabel({ label, items = [] }: { label: string; items?: string[] }, longest = 80): string {
  return [...items, label].map((part) => firstLine(part, longest)).join(" › ");
}
