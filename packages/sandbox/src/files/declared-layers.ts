import { mkdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { checkoutAround } from "./checkout.js";
import { type Layer, layersOf } from "./layers.js";
import { isWithin, look, realPath } from "./paths.js";
import type { Place } from "./place.js";
import { walk } from "./survey.js";

const ENV_FILE = /^(\.env(\..*)?|.*\.env|\.envrc)$/i;
const ENV_TEMPLATE = /\.(example|sample|template|dist)$/i;
const CLOSING = [
  ["hide", "none"],
  ["readOnly", "read"],
] as const;

/** The layers that a playbook's keys and a program's needs ask for, and those that it takes a walk of `folders` to find. */
export function declaredLayers(place: Place, folders: string[]): Layer[] {
  const { folder, needs, policy } = place;
  // A step that can write the folder could turn a granted path in it into a link to anywhere.
  const isPlain = (path: string): boolean => !isWithin(folder, path) || realPath(path) === resolve(path);
  const writable = declaredPaths(place, "write").filter(isPlain);
  for (const path of writable)
    if (path.endsWith("/") || path === policy.artifacts) mkdirSync(path, { recursive: true });
  const readable = [...declaredPaths(place, "read"), ...(needs.read ?? [])].filter(isPlain);
  const elsewhere = readable.filter((path) => !isWithin(folder, path));
  return [
    ...layersOf(elsewhere, "read", "granted"),
    ...layersOf([...writable, ...(needs.write ?? [])], "write", "granted"),
    ...CLOSING.flatMap(([key, access]) => layersOf(declaredPaths(place, key).filter(look), access, key)),
    ...foundLayers(place, folders, new Set([...readable, ...writable])),
  ];
}

/** A key's paths, from the folder where it was written, or from that place in the worktree that the step is in. */
export function declaredPaths(
  { host, policy, folder, homes, checkout }: Place,
  key: "write" | "read" | "hide" | "readOnly",
  quote = (base: string): string => base,
): string[] {
  const baseOf = (written: string): string => {
    const real = realPath(written);
    const there = real === folder ? undefined : checkoutAround(host, real);
    return there && there.commonDir === checkout?.commonDir ? join(checkout.top, relative(there.top, real)) : real;
  };
  return policy.declarations.flatMap((declaration) =>
    declaration[key].map((entry) => {
      const path = /^~(\/|$)/.test(entry)
        ? resolve(quote(homes[0] ?? "/"), `.${entry.slice(1)}`)
        : resolve(quote(baseOf(declaration.folder)), entry);
      return entry.endsWith("/") ? `${path}/` : path;
    }),
  );
}

/** Repositories, `.env` files, and what the globs of `hide` and `readOnly` match. */
function foundLayers(place: Place, folders: string[], opened: Set<string>): Layer[] {
  const globbed = CLOSING.flatMap(([why, access]) => {
    const patterns = declaredPaths(place, why, (base) => base.replace(/[^\w/.-]/g, "\\$&"));
    const globs = patterns.filter((one) => /[*?{]/.test(one)).map((glob) => glob.replace(/\/(\*\*)?$/, ""));
    return globs.length > 0 ? { why, access, matches: picomatch(globs, { dot: true }) } : [];
  });
  const outermost = folders.filter((one) => !folders.some((other) => other !== one && isWithin(other, one)));
  // A walk does not enter `.xe/worktrees`, where the working folder may be.
  const worktree = place.folder.includes("/.xe/worktrees/") ? [place.checkout?.top ?? place.folder] : [];
  const layers: Layer[] = [];
  for (const start of new Set([...outermost, ...worktree])) {
    walk(start, (folder, entries) => {
      for (const entry of entries) {
        const { name } = entry;
        const isEnvFile = ENV_FILE.test(name) && !ENV_TEMPLATE.test(name);
        if (!isEnvFile && name !== ".git" && globbed.length === 0) continue;
        const path = join(folder, name);
        if (name === ".git") layers.push({ path, access: "read", why: "fixed" });
        if (isEnvFile && !opened.has(path) && look(realPath(path))?.isFile())
          layers.push({ path, access: "none", why: "env" });
        for (const { why, access, matches } of globbed) if (matches(path)) layers.push({ path, access, why });
      }
    });
  }
  return layers;
}
