import type { Records, RunStore } from "@catalyst/definition";
import { FileRunStore } from "@catalyst/persistence";
import { runsFolder } from "@catalyst/project";

/** A store that keeps no records has them on disk all the same. */
export function recordsOf(root: string, store: RunStore): (name: string) => Promise<Records> {
  return (name) => store.records?.(name) ?? new FileRunStore({ runsDir: runsFolder(root) }).records(name);
}
