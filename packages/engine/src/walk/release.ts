import type { Run } from "./run.js";

const releases = new WeakMap<Run, (() => Promise<void>)[]>();

export function onRelease(run: Run, release: () => Promise<void>): void {
  releases.set(run, [...(releases.get(run) ?? []), release]);
}

/** Frees what actions kept between their attempts. One that fails does not change how the run ended. */
export async function releaseKept(run: Run): Promise<void> {
  await Promise.allSettled((releases.get(run)?.splice(0) ?? []).map(async (release) => release()));
}
