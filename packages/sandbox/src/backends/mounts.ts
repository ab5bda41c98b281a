import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { settingsWithoutKeys } from "../files/checkout.js";
import type { Layer } from "../files/layers.js";
import { foldersAbove, isWithin, linksTo, look } from "../files/paths.js";
import type { Request } from "./backend.js";

/** The arguments with which bubblewrap shows a layout. `more` is mounted last. */
export function mountsOf(request: Request, more: string[]): string[] {
  const { layout, scratch } = request;
  const { homes, checkout } = layout.place;
  const layers = withFoldersAbove([...layout.layers, { path: scratch.temporary, access: "write", why: "granted" }]);
  const mounts: string[] = [];
  const sealed: string[] = [];
  for (const { path, access } of layers) {
    noteIfInHome(request, path);
    if (access !== "none") mounts.push(access === "write" ? "--bind" : "--ro-bind", path, path);
    else if (path === homes[0]) mounts.push("--bind", scratch.home, path);
    else if (!look(path)?.isDirectory()) mounts.push("--ro-bind", "/dev/null", path);
    else {
      mounts.push("--tmpfs", path);
      // A write must fail, and not vanish. Only /tmp is there for programs that ignore TMPDIR.
      if (path !== "/tmp") sealed.push("--remount-ro", path);
    }
  }
  const settings = checkout && settingsWithoutKeys(checkout.commonDir);
  if (checkout && settings !== undefined) {
    const copy = join(scratch.folder, "git-config");
    writeFileSync(copy, settings);
    mounts.push("--ro-bind", copy, join(checkout.commonDir, "config"));
  }
  return [...mounts, ...more, ...hiddenLinks(request, layers), ...sealed];
}

/** Adds the folders that have to be mounts too, and sorts all outermost first, since a mount covers those made before it. */
function withFoldersAbove(layers: Layer[]): Layer[] {
  const all = new Map(layers.map((layer) => [layer.path, layer]));
  for (const { path, access, why } of layers) {
    const outer = layers.findLast((one) => one.path !== path && isWithin(one.path, path));
    if (!outer) continue;
    const between = foldersAbove(path).filter((one) => one !== outer.path && isWithin(outer.path, one));
    // Renaming a folder above a mount would let another take its place. A folder that is a mount cannot be renamed.
    const pinned = outer.access === "write" && access !== "write" && why !== "env" ? between : [];
    // The folders around a project in /tmp must not become writable with it.
    const closed = outer.path === "/tmp" && outer.access === "none" ? between.slice(-1) : [];
    for (const folder of [...pinned, ...closed]) all.set(folder, { ...outer, path: folder });
  }
  return [...all.values()].sort((a, b) => a.path.length - b.path.length);
}

/** Makes again the links that lead to what is shown, where they lie in a hidden folder. Version managers have many. */
function hiddenLinks(request: Request, layers: Layer[]): string[] {
  const { layout, scratch, cwd } = request;
  const [home = "/"] = layout.place.homes;
  const links = new Map([cwd, ...layout.granted].flatMap((path) => linksTo(path)));
  return [...links].flatMap(([link, target]) => {
    const layer = layers.findLast(({ path }) => isWithin(path, link));
    // An earlier program of this step has made it in the stand-in for the home folder.
    if (layer?.why !== "private" || (layer.path === home && look(join(scratch.home, relative(home, link))))) return [];
    noteIfInHome(request, link);
    return ["--symlink", target, link];
  });
}

function noteIfInHome({ layout, scratch }: Request, path: string): void {
  const [home] = layout.place.homes;
  if (home && isWithin(home, path)) scratch.mountPoints.add(relative(home, path).split("/")[0] ?? "");
}
