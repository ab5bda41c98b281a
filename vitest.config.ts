import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("./packages", import.meta.url));

const atLeast = (share: number) => ({ lines: share, statements: share, functions: share, branches: share });

/** What `npm test -- --fast` leaves out: installs, the compiler, servers, agents, and most runs of the built command. */
const SLOW = [
  "packages/{actions-ai,actions-github,cli,guided,mcp,otel,registry,sandbox,serve,temporal,triggers,ui,workspace}/**",
  "packages/actions-bash/test/powershell/**",
  "packages/actions-http/test/curl.test.ts",
  "packages/engine/test/**/crash*",
  "tooling/test/*",
  "tooling/test/simulate/**",
  "tooling/test/released/{api,programs,temporal}.test.ts",
];

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^@catalyst\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@catalyst\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "tooling/test/**/*.test.ts"],
    exclude: ["**/node_modules/**", ...(mode === "fast" ? SLOW : [])],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    coverage: {
      include: ["packages/{definition,persistence,engine}/src/**/*.ts"],
      exclude: ["**/generated/**"],
      reportOnFailure: true,
      reporter: ["text-summary", "json"],
      thresholds: {
        "packages/definition/src/**": atLeast(95),
        "packages/persistence/src/**": atLeast(95),
        "packages/engine/src/**": atLeast(90),
      },
    },
  },
}));
