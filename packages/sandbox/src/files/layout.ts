import { join, relative, resolve } from "node:path";
import { pathInProject } from "@catalyst/definition/kit";
import { declaredLayers, declaredPaths } from "./declared-layers.js";
import { type Layer, layersOf, settle } from "./layers.js";
import { ownLayers } from "./own-layers.js";
import { isWithin, look, realPath } from "./paths.js";
import { type Given, type Place, placeOf } from "./place.js";
import { toolchainsOf } from "./programs.js";

/** Which of the machine's files a confined program sees, and which it may change. */
export class Layout {
  readonly place: Place;
  /** Outermost first. Each exists, and has no link in it. */
  readonly layers: Layer[];
  /** What it is given beyond the system, by the paths that programs know, which may lead through links. */
  readonly granted: string[];
  /** Protected paths that no mount can hold, because they are absent or are links. */
  readonly unmounted: string[];

  constructor(
    given: Given,
    private readonly cwd: string,
    private readonly temporary: string,
  ) {
    this.place = placeOf(given, cwd);
    const { host, folder, root, homes, closed, checkout, checkouts, policy, needs } = this.place;
    const tops = [root, ...checkouts.map(({ top }) => top)].filter((top) => !closed.includes(top));
    const isInClosed = (path: string): boolean => !closed.includes(path) && closed.some((one) => isWithin(one, path));
    const shown = [...tops, ...toolchainsOf(host, homes)].filter(
      (path) => [path, realPath(path)].some(isInClosed) && !closed.includes(realPath(path)) && !isWithin(folder, path),
    );
    const open = [
      ...layersOf(closed, "none", "private"),
      ...layersOf(shown, "read", "granted"),
      ...layersOf([folder], "write", "granted"),
      ...declaredLayers(this.place, [folder, ...tops]),
    ];
    const writable = open.flatMap(({ path, access }) => (access === "write" ? realPath(path) : []));
    const all = [...open, ...ownLayers(this.place, writable)];
    this.layers = settle(all, [folder, checkout?.top, policy.artifacts, ...(needs.write ?? [])]);
    this.granted = open.flatMap(({ path, why }) => (why === "granted" && realPath(path) !== path ? resolve(path) : []));
    this.unmounted = all
      .filter(({ why, path }) => (why === "fixed" || why === "readOnly") && isWithin(folder, path))
      .flatMap(({ path }) => (look(path)?.isSymbolicLink() === false ? [] : path));
  }

  /** Why a confined step may not touch a path, and which key would allow it. */
  refusal(path: string, access: "read" | "write"): string | undefined {
    const { folder, root } = this.place;
    const real = realPath(resolve(folder, path));
    const layer = this.#layerAt(real);
    const isWatched = access === "write" && this.unmounted.some((one) => isWithin(one, real));
    if (!isWatched && (layer.access === "write" || (layer.access === "read" && access === "read"))) return undefined;
    const start = `The sandbox did not let the step ${access} ${pathInProject(root, real)}.`;
    if (isWatched || layer.why === "fixed")
      return `${start} Catalyst, git or an agent depends on it, so no key allows that.`;
    if (layer.why === "hide" || layer.why === "readOnly") return `${start} It is listed in "sandbox.${layer.why}".`;
    const entry = isWithin(folder, real) ? relative(folder, real) : real;
    return `${start} To allow that, write sandbox: {${access}: [${JSON.stringify(entry)}]}.`;
  }

  /** For a step that is not confined: whether a link in the folder would take it where a confined one could not go. */
  linkRefusal(path: string, access: "read" | "write"): string | undefined {
    const { host, folder, root, checkout } = this.place;
    const given = resolve(this.cwd, path);
    const base = [host.root, checkout?.top ?? folder, this.cwd].find((one) => isWithin(one, given));
    const real = realPath(given);
    if (base === undefined || real === join(realPath(base), relative(base, given))) return undefined;
    const { access: allowed, why } = this.#layerAt(real);
    const isOpen = allowed !== "none" && (access === "read" || (why !== "fixed" && why !== "readOnly"));
    const within = [checkout?.top ?? root, folder, ...declaredPaths(this.place, access).map((one) => realPath(one))];
    if (isOpen && within.some((one) => isWithin(one, real))) return undefined;
    return `a link leads it to ${real}, and a sandboxed step may have made that link`;
  }

  #layerAt(real: string): Layer {
    if (isWithin(this.temporary, real)) return { path: real, access: "write", why: "granted" };
    return this.layers.findLast(({ path }) => isWithin(path, real)) ?? { path: "/", access: "read", why: "granted" };
  }
}
