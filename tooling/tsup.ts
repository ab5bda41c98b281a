import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { defineConfig, type Options } from "tsup";

/** The build that every package shares. Splitting keeps each action's code out of memory until a step needs it. */
export function packageBuild(options: Options = {}): ReturnType<typeof defineConfig> {
  return defineConfig({
    entry: ["src/index.ts"],
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    onSuccess: async () => emitTypes(),
    ...options,
  });
}

/** Several times faster than tsup's own `dts`, since `pnpm typecheck` does the checking. */
function emitTypes(): void {
  const tsc = createRequire(`${process.cwd()}/`).resolve("typescript/bin/tsc");
  const flags = ["--noCheck", "--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
  execFileSync(process.execPath, [tsc, ...flags, "--rootDir", "src", "--outDir", "dist"], { stdio: "inherit" });
}
