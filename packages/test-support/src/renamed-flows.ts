import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "./paths.js";

export const OTHER_NAMES = {
  if: "whether",
  "for-each": "each",
  loop: "again",
  parallel: "together",
  try: "attempt",
  function: "define",
  "best-of": "race",
};

/** A module for `.xe/actions/` that registers each built-in flow that has blocks under another name. */
export const RENAMED_FLOWS = {
  ".xe/actions/renamed.mjs": `
    import { ACTION_REGISTRY as engine } from "${pathToFileURL(join(REPOSITORY, "packages/engine/dist/internal.js"))}";
    import { ACTION_REGISTRY as workspace } from "${pathToFileURL(join(REPOSITORY, "packages/workspace/dist/index.js"))}";
    const own = { ...engine, ...workspace };
    const names = Object.entries(${JSON.stringify(OTHER_NAMES)});
    export const ACTION_REGISTRY = Object.fromEntries(names.map(([name, other]) => [other, own[name]]));`,
};

/** The same data, with those names as the keys of its steps. */
export function renamed(value: unknown) {
  if (Array.isArray(value)) return value.map(renamed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [OTHER_NAMES[key] ?? key, renamed(inner)]));
}
