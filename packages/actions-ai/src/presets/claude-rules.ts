import { sep } from "node:path";

/** These rules also keep the files out of what Grep and Glob find. */
export function readRules(denied: string[]): string[] {
  return denied.flatMap((path) => [rule(path), rule(path, "/**")]);
}

/** In a rule, `//` begins an absolute path, which is read as a gitignore pattern. */
function rule(path: string, suffix = ""): string {
  const posix = path
    .split(sep)
    .join("/")
    .replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`);
  return `Read(/${posix.replace(/[[\]*?]/g, "\\$&")}${suffix})`;
}
