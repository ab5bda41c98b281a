import type { Spending } from "@catalyst/definition";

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

export function price({ usd }: Spending): string {
  return usd === undefined ? "unknown price" : `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

export function cost(spending: Spending): string {
  return `${price(spending)}, ${(spending.tokens ?? 0).toLocaleString("en")} tokens`;
}

export const linkTo = (runId: string): string => `#run/${encodeURIComponent(runId)}`;
