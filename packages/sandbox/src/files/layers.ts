import { basename, relative } from "node:path";
import { isWithin, look, realPath } from "./paths.js";

/** How a path and all within it appear, unless a deeper layer says otherwise. */
export interface Layer {
  path: string;
  access: "write" | "read" | "none";
  /** `private` is a home or a temporary folder. No key opens what is `fixed`. */
  why: "granted" | "private" | "env" | "hide" | "readOnly" | "fixed";
}

/** What Catalyst loads or keeps in `.xe/`. The rest of that folder is the project's. */
export const OWN_IN_XE = /^(runs|worktrees|playbooks|actions|config\.\w+)(\/|$)/i;
/** Of two layers on one path, the later in this list wins. So a key that names a private folder or `.env` opens it. */
const PRECEDENCE: Layer["why"][] = ["private", "env", "granted", "readOnly", "hide", "fixed"];

export function layersOf(paths: readonly string[], access: Layer["access"], why: Layer["why"]): Layer[] {
  return paths.map((path) => ({ path, access, why }));
}

/**
 * Follows links, leaves out what is absent or has no effect, and sorts the rest, outermost first. Only the paths in
 * `exceptions` can open a part of what is protected.
 */
export function settle(all: Layer[], exceptions: (string | undefined)[]): Layer[] {
  const byPath = new Map<string, Layer>();
  for (const layer of all) {
    const path = realPath(layer.path);
    const other = byPath.get(path);
    if (look(path) && (!other || rankOf(layer) >= rankOf(other))) byPath.set(path, { ...layer, path });
  }
  const layers: Layer[] = [];
  for (const layer of [...byPath.values()].sort((a, b) => a.path.length - b.path.length)) {
    const outer = layers.findLast(({ path }) => isWithin(path, layer.path));
    if (outer && wouldOpen(outer, layer) && !exceptions.includes(layer.path)) continue;
    const addsNothing = layer.access === (outer?.access ?? "read") && layer.why === (outer?.why ?? "granted");
    if (!addsNothing || layer.why === "private") layers.push(layer);
  }
  return layers;
}

function rankOf({ why, access }: Layer): number {
  return 2 * PRECEDENCE.indexOf(why) + Number(access === (why === "granted" ? "write" : "none"));
}

/** Whether a layer would undo one around it that is meant to hold all the way down. */
function wouldOpen(outer: Layer, inner: Layer): boolean {
  if (outer.why === "hide") return true;
  if (outer.why === "readOnly") return inner.why === "granted" && inner.access === "read";
  if (outer.why !== "fixed") return false;
  if (outer.access === "none") return true;
  const isProjectsOwn = basename(outer.path) === ".xe" && !OWN_IN_XE.test(relative(outer.path, inner.path));
  return inner.why === "granted" && !isProjectsOwn;
}
