// Writes a package's `src/generated/runner.ts`, which holds the text of the program that its steps start. As text, the
// program needs no file of its own, wherever the package is bundled. Usage: embed-runner.mjs <entry file>
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** @type {(entry: string) => string | undefined} */
function compiled(entry) {
  // One function around it all keeps the runner's names out of the script's sight.
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "iife",
    platform: "node",
    target: "node20",
    // A step's script is not in strict mode, and neither is `node --eval`.
    tsconfigRaw: {},
  });
  return outputFiles[0]?.text;
}

const [entry = ""] = process.argv.slice(2);
const text = entry.endsWith(".ts") ? compiled(entry) : readFileSync(entry, "utf8");
mkdirSync("src/generated", { recursive: true });
writeFileSync("src/generated/runner.ts", `export const RUNNER: string = ${JSON.stringify(text)};\n`);
