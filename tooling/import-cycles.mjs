import { sep } from "node:path";

/** @typedef {{from: string, to: string}} Import Two files, by their paths within a package's `src`. */

/**
 * The cycles that cross a folder, each as the imports that make it. Among its neighbours a folder counts as one, so two
 * folders may not import each other even through different files. Files of one folder may.
 * @type {(imports: Import[]) => Import[][]}
 */
export function cyclesAcrossFolders(imports) {
  /** @type {Map<string, Map<string, Import>>} */
  const graph = new Map();
  for (const one of imports) {
    const [from, to] = neighboursOf(one);
    graph.set(from, (graph.get(from) ?? new Map()).set(to, one));
  }
  /** @type {Map<string, Import[]>} */
  const cycles = new Map();
  for (const folder of [...graph.keys()].filter((name) => name.endsWith(sep)).sort()) {
    const cycle = shortestCycle(graph, folder);
    const members = cycle?.map((one) => neighboursOf(one)[0]);
    if (cycle && !cycles.has(String(members?.sort()))) cycles.set(String(members), cycle);
  }
  return [...cycles.values()];
}

/** The two files or folders, side by side in one folder, that an import connects. @type {(one: Import) => [string, string]} */
function neighboursOf({ from, to }) {
  const [fromParts, toParts] = [from.split(sep), to.split(sep)];
  const depth = fromParts.findIndex((part, index) => part !== toParts[index]) + 1;
  /** @type {(parts: string[]) => string} */
  const cut = (parts) => parts.slice(0, depth).join(sep) + (parts.length > depth ? sep : "");
  return [cut(fromParts), cut(toParts)];
}

/** @type {(graph: Map<string, Map<string, Import>>, start: string) => Import[] | undefined} */
function shortestCycle(graph, start) {
  /** @type {Map<string, Import[]>} */
  const ways = new Map([[start, []]]);
  for (const [node, way] of ways) {
    for (const [next, one] of graph.get(node) ?? []) {
      if (next === start) return [...way, one];
      if (!ways.has(next)) ways.set(next, [...way, one]);
    }
  }
  return undefined;
}
