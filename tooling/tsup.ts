import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { defineConfig, type Options } from "tsup";

const ENTRIES = { index: "src/index.ts", internal: "src/internal.ts", kit: "src/kit.ts" };
/** Each stays a file of its own, which the command's bundle reads only when a playbook needs it. */
const APART = { validators: "src/generated/validators.ts", expressions: "src/expression/parse.ts" };

const keepApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "keep-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) => {
      const source = join(resolveDir, path.replace(/js$/, "ts"));
      const [name] = Object.entries(APART).find(([, file]) => resolve(file) === source) ?? [];
      return name ? { path: `./${name}.js`, external: true } : undefined;
    }),
};

/** The build that every package shares. Splitting keeps each action's code out of memory until a step needs it. */
export function packageBuild(options: Options = {}): ReturnType<typeof defineConfig> {
  return defineConfig({
    entry: Object.fromEntries(Object.entries({ ...ENTRIES, ...APART }).filter(([, file]) => existsSync(file))),
    esbuildPlugins: [keepApart],
    format: "esm",
    target: "node20",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    ...options,
  });
}
