import { createHash } from "node:crypto";

// Only at the very end, so that a person who quotes one of our comments is not taken for us.
const MARKER = /(?:^|\r?\n\r?\n)<!-- catalyst:[0-9a-f]{20} -->\s*$/;

/** A comment that GitHub does not show. It tells our text from other people's, and one step's from another's. */
export function markerOf(key: string): string {
  return `<!-- catalyst:${createHash("sha256").update(key).digest("hex").slice(0, 20)} -->`;
}

export function withMarker(body: string | undefined, key: string): string {
  return body ? `${body}\n\n${markerOf(key)}` : markerOf(key);
}

export function isMarked(body: string | null | undefined): boolean {
  return MARKER.test(body ?? "");
}

export function withoutMarker(body: string | null | undefined): string {
  return (body ?? "").replace(MARKER, "");
}
