import { isRecord } from "@catalyst/definition/kit";

/** Sixteen hex digits that depend on the data alone, not on the order of its keys. Journals keep these. */
export function hashOf(data: unknown): string {
  const text = JSON.stringify(data, (_key, value: unknown) => normalized(value)) ?? "";
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b) ^ (high >>> 13);
  }
  return hex(high ^ (low >>> 15)) + hex(low ^ (high >>> 11));
}

function normalized(value: unknown): unknown {
  // Earlier releases read a playbook's big integer as text, and its step has to keep its key.
  if (typeof value === "bigint") return String(value);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, "0");
}
