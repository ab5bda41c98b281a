import type { Spending } from "@catalyst/definition";

/** The kinds of wait that only a person can end. */
export const FOR_PEOPLE = ["approval", "question", "inquiry", "outcome-unknown", "suspended", "budget"];

export function duration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 1) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 3600) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${(seconds / 3600).toFixed(1)} h` : `${Math.round(seconds / 86_400)} days`;
}

export function ago(time: number): string {
  return Date.now() - time < 60_000 ? "just now" : `${duration(Date.now() - time)} ago`;
}

export function cost({ usd, tokens = 0 }: Spending): string {
  return `${usd === undefined ? "unknown price" : `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`}, ${tokens.toLocaleString("en")} tokens`;
}

export const linkTo = (runId: string): string => `#run/${encodeURIComponent(runId)}`;
