import type { SecretSource, Stored } from "../journal/events.js";
import { traceOf } from "../journal/references.js";

/**
 * The secrets that stored values refer to, with those that they were made from, oldest first. `places` has the id of
 * each text that is referred to. `also` is asked of every secret, newest first, and may add it.
 */
export function secretsBehind(
  known: ReadonlyMap<string, SecretSource>,
  stored: Stored,
  also: (source: SecretSource) => boolean = () => false,
): { sources: [id: string, source: SecretSource][]; places: Set<string> } {
  const places = traceOf(stored);
  const sources: [string, SecretSource][] = [];
  for (const [id, source] of [...known].reverse()) {
    if (!also(source) && placesOf(id, places).length === 0) continue;
    traceOf(source, places);
    sources.unshift([id, source]);
  }
  return { sources, places };
}

export function placesOf(id: string, places: Set<string>): string[] {
  return [...places].filter((place) => place.startsWith(`${id}#`));
}
