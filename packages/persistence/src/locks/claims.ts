import { setTimeout as sleep } from "node:timers/promises";
import { StateError } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { replaceFile } from "../atomic-write.js";
import { despiteCleaning, onDisk, quietly, textIfPresent } from "../disk.js";
import type { Layout } from "../layout.js";
import { within } from "../paths.js";
import type { Owner } from "./owner.js";
import { TwinLock } from "./twin-lock.js";

const TABLE = "resources.json";

/** That a run took a named lock. Whether it still has it depends on what became of the run. */
export interface Claim {
  name: string;
  runId: string;
  since: string;
  /** For an id that is no run in this folder, the process whose life the claim shares. */
  process?: Owner;
}

/** Those of both places, since an earlier release writes only to the tree, and the tree may have been cleaned. */
function readClaims(layout: Layout): Claim[] {
  const claims = layout.places().flatMap(({ locks }) => claimsIn(within(locks, TABLE)));
  return [...new Map(claims.map((claim) => [`${claim.runId}~${claim.name}`, claim])).values()];
}

/** One file holds all claims, so that several are taken at once or not at all. */
export async function updateClaims(layout: Layout, ttl: number, change: (claims: Claim[]) => Claim[]): Promise<void> {
  const attempt = (): boolean => {
    const lock = TwinLock.take(layout, "resources.lock", ttl);
    if (!(lock instanceof TwinLock)) return false;
    try {
      const text = `${JSON.stringify(change(readClaims(layout)), undefined, 2)}\n`;
      for (const { locks } of layout.writablePlaces())
        despiteCleaning(() => replaceFile(within(locks, TABLE), text, { sync: true }));
      return true;
    } finally {
      lock.release();
    }
  };
  while (!onDisk(`update ${within(layout.locks, TABLE)}`, attempt)) await sleep(5 + Math.random() * 20);
}

export async function dropClaims(layout: Layout, ttl: number, isDropped: (claim: Claim) => boolean): Promise<void> {
  if (readClaims(layout).some(isDropped))
    await updateClaims(layout, ttl, (claims) => claims.filter((claim) => !isDropped(claim)));
}

function claimsIn(table: string): Claim[] {
  const text = onDisk(`read ${table}`, () => textIfPresent(table)) ?? "[]";
  const claims: unknown = quietly(() => JSON.parse(text));
  if (Array.isArray(claims) && claims.every(isRecord)) return claims as unknown as Claim[];
  const guidance = "Delete it while no run is going. Paused runs take their locks again when they resume.";
  throw new StateError(`${table} is damaged.`, "StateCorrupted", guidance);
}
