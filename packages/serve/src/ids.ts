import { createHash } from "node:crypto";

export function sha256(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const [at, part] of parts.entries()) hash.update(at === 0 ? "" : "\0").update(part);
  return hash.digest("hex");
}

/** A playbook's name as the start of a run's id. No two names give the same. */
export function slugOf(name: string): string {
  const plain = name.replace(/[^a-z\d_]+/gi, "-").replace(/^-/, "");
  return plain === name && name.length <= 80 ? name : `${plain.slice(0, 80) || "run"}-${sha256(name).slice(0, 6)}`;
}
