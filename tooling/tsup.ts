import { existsSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

const ENTRIES = { index: "src/index.ts", internal: "src/internal.ts", validators: "src/generated/validators.ts" };

/** They stay a file of their own, which the command's bundle reads only when a playbook needs it. */
const validatorsApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "validators-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/validators\.js$/ }, ({ path, resolveDir }) =>
      resolveDir.endsWith("generated") ? { path, external: true } : undefined,
    ),
};

/** The build that every package shares. Splitting keeps each action's code out of memory until a step needs it. */
export function packageBuild(options: Options = {}): ReturnType<typeof defineConfig> {
  return defineConfig({
    entry: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(file))),
    esbuildPlugins: [validatorsApart],
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    ...options,
  });
}
