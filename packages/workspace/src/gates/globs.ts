import { realpathSync } from "node:fs";
import { posix, relative, sep } from "node:path";
import picomatch from "picomatch";

/** A folder from the top of its checkout, with a final slash, or empty for the top itself. */
export function prefixOf(top: string, folder: string): string {
  const way = relative(top, realpathSync(folder)).replaceAll(sep, "/");
  return way && `${way}/`;
}

/** Tests a path from the top against globs that start at `prefix`. A folder stands for all in it, and `!` excludes. */
export function matcherOf(globs: readonly string[], prefix = ""): (path: string) => boolean {
  const base = prefix.replace(/[^\w/.-]/g, "\\$&");
  const compile = (patterns: string[]): ((path: string) => boolean) => {
    const whole = patterns.map((glob) => posix.join(base, glob).replace(/\/$/, ""));
    return picomatch(
      whole.flatMap((glob) => (glob === "." ? "**" : [glob, `${glob}/**`])),
      { dot: true },
    );
  };
  const includes = compile(globs.filter((glob) => !glob.startsWith("!")));
  const excludes = compile(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path) => includes(path) && !excludes(path);
}

/** The globs of a key whose placeholders are filled in. One placeholder may have given several, or none. */
export function globsIn(value: unknown): string[] {
  return [value].flat(2).flatMap((glob) => String(glob ?? "").trim() || []);
}
