import { existsSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

/** The build that every package shares. Splitting keeps each action's code out of memory until a step needs it. */
export function packageBuild(options: Options = {}): ReturnType<typeof defineConfig> {
  return defineConfig({
    entry: ["src/index.ts", "src/internal.ts"].filter((entry) => existsSync(entry)),
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    ...options,
  });
}
