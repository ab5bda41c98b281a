import type { Host } from "@catalyst/definition";
import { repositoriesOf } from "./elsewhere.js";
import { forgetIndex } from "./private-index.js";
import { dropRefs, keptObjects } from "./refs.js";

/** Drops the snapshots of runs that are gone. Git's own collection then frees what nothing else needs. */
export async function releaseSnapshots(host: Host, isKept: (runId: string) => Promise<boolean>): Promise<void> {
  for (const repository of await repositoriesOf(host)) {
    const objects = await keptObjects(repository);
    const gone = new Set<string>();
    for (const runId of new Set(objects.map((object) => object.runId))) if (!(await isKept(runId))) gone.add(runId);
    const refs = objects.filter(({ runId }) => gone.has(runId)).map(({ ref }) => ref);
    await dropRefs(repository, refs);
    if (refs.length === objects.length) forgetIndex(repository.privateDir);
  }
}
