/** Milliseconds, or text such as `90s`, `1h30m` or `2d`. */
export type Duration = number | string;

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const TERM = /(\d+(?:\.\d+)?) ?(ms|[smhdw]) ?/gy;

/** Milliseconds, or undefined for anything that is not a duration. */
export function parseDuration(duration: unknown): number | undefined {
  if (typeof duration === "number") return Number.isFinite(duration) && duration >= 0 ? duration : undefined;
  if (typeof duration !== "string") return undefined;
  const text = duration.trim().toLowerCase();
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  let total = 0;
  let read = 0;
  for (const [term, amount, unit] of text.matchAll(TERM)) {
    total += Number(amount) * (UNITS[unit as string] as number);
    read += term.length;
  }
  return read > 0 && read === text.length ? total : undefined;
}
