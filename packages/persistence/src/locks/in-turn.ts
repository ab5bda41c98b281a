import { join } from "node:path";
import { CatalystError } from "@catalyst/definition";
import { onDisk } from "../disk.js";
import { Layout } from "../layout.js";
import { DEFAULT_TTL } from "./process-lock.js";
import { TwinLock } from "./twin-lock.js";

/** How long one holder may keep the others waiting. */
const PATIENCE = 120_000;

/** Runs `work` once nobody else is in a turn of that name. A holder that was killed holds nobody up. */
export async function inTurn<T>(runsDir: string, name: string, work: () => Promise<T>): Promise<T> {
  const layout = new Layout(runsDir);
  const lockName = `turn-${name}.lock`;
  const path = join(layout.locks, lockName);
  for (;;) {
    const lock = onDisk(
      `lock ${path}`,
      () => TwinLock.holder(layout, lockName, DEFAULT_TTL) ?? TwinLock.take(layout, lockName, DEFAULT_TTL),
    );
    if (lock instanceof TwinLock) return work().finally(() => lock.release());
    if (Date.now() - Date.parse(lock.since) > PATIENCE) {
      const message = `Process ${lock.pid} on ${lock.host} has held ${path} since ${lock.since}.`;
      throw new CatalystError(message, "RunLocked", "Wait for that process, or stop it.");
    }
    await new Promise((again) => setTimeout(again, 10 + Math.random() * 30));
  }
}
