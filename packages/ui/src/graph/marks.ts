/** A sign for each status, so that none is told by its colour alone. */
export const MARKS: Record<string, { sign: string; color: string }> = {
  completed: { sign: "✓", color: "#1a7f4b" },
  running: { sign: "▸", color: "#2563eb" },
  waiting: { sign: "◆", color: "#a15c00" },
  paused: { sign: "◆", color: "#a15c00" },
  failed: { sign: "✕", color: "#c62f3b" },
  interrupted: { sign: "!", color: "#c62f3b" },
  cancelled: { sign: "⊘", color: "#687082" },
  skipped: { sign: "–", color: "#687082" },
};

/** Such as `×200`, or `✓199 ✕1` where the rounds went different ways. Empty for a step that ran once. */
export function tallyOf({ rounds, counts }: { rounds: number; counts?: Record<string, number> }): string {
  if (!counts) return rounds > 1 ? `×${rounds}` : "";
  return Object.entries(MARKS)
    .flatMap(([status, { sign }]) => (counts[status] ? `${sign}${counts[status]}` : []))
    .join(" ");
}
