import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("./packages", import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^@catalyst\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: {
    include: ["packages/*/test/**/*.test.ts", "tooling/test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
