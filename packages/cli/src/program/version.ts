import { createRequire } from "node:module";

export function ownVersion(): string {
  return (createRequire(import.meta.url)("../package.json") as { version: string }).version;
}
