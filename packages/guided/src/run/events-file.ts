import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringifyJson } from "@catalyst/definition/kit";
import { readText, writeWhole } from "../files.js";
import { rowOf } from "../gates/evidence.js";
import { DECISION_HEADER } from "../state/directory.js";
import type { NoteEvent } from "../state/state.js";

export const EVENTS_FILE = "events.jsonl";

const DECISIONS = new Map([
  ["step_skipped", "skipped"],
  ["step_failed", "failed"],
  ["step_blocked", "blocked"],
  ["confirmation_needed", "要確認"],
  ["evidence_given", "confirmed"],
]);

/** Adds the notes that `events.jsonl` lacks. Hooks write to it too, so it is never rewritten. */
export function writeEvents(directory: string, journal: string, notes: NoteEvent[]): void {
  const path = join(directory, EVENTS_FILE);
  const present = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const mark = `"journal":${stringifyJson(journal)},"revision":`;
  const at = present.lastIndexOf(mark);
  const tail =
    at === -1 ? "" : present.toString("utf8", at + Buffer.byteLength(mark), at + Buffer.byteLength(mark) + 12);
  const written = Number.parseInt(tail, 10) || 0;
  const lines = notes.slice(written).map((event, index) => {
    const { type, data } = event.note;
    const ts = new Date(event.at).toISOString();
    recordDecision(directory, ts, event);
    return `${stringifyJson({ ts, type, data: { ...data, journal, revision: written + index + 1 } })}\n`;
  });
  const torn = present.length > 0 && present.at(-1) !== 10;
  if (lines.length > 0) appendFileSync(path, (torn ? "\n" : "") + lines.join(""));
}

function recordDecision(directory: string, ts: string, { note: { type, data } }: NoteEvent): void {
  const chosen = DECISIONS.get(type);
  if (!chosen) return;
  const path = join(directory, "decisions", `${data.step_id}.md`);
  const present = readText(path) ?? `# Decisions: ${data.step_id}\n\n${DECISION_HEADER}\n`;
  const followUp =
    type === "confirmation_needed" ? `Check it, then use --complete ${data.step_id} --evidence TEXT` : "";
  const cells = [
    String(data.gate ?? `Step ${data.step_id}`),
    "",
    chosen,
    data.note ?? "",
    String(data.evidence ?? ""),
    followUp,
  ];
  const row = rowOf([ts, ...cells]);
  if (!present.includes(row)) writeWhole(path, `${present.trimEnd()}\n${row}\n`);
}
