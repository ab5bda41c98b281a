import type { Limits } from "@catalyst/definition";
import type { Place } from "./node.js";
import type { Source } from "./source.js";

/** No setting goes past this, since a tree is walked on the call stack. */
export const DEEPEST = 500;

const EXCESS = {
  playbookBytes: (limit: number) => `The text is larger than ${limit} bytes, counting what its aliases repeat.`,
  playbookNodes: (limit: number) => `The text has more than ${limit} nodes, counting what its aliases repeat.`,
  nesting: (limit: number) => `Lists and maps are nested more than ${limit} deep.`,
};

export type TextLimit = keyof typeof EXCESS;

export function reportLimit(source: Source, place: Place, name: TextLimit, limits: Limits): void {
  const guidance = `Split the file, or raise limits.${name}${name === "nesting" ? `, to at most ${DEEPEST},` : ""} in .xe/config.yaml.`;
  source.report(place, "LimitExceeded", EXCESS[name](limits[name]), guidance);
}
