import { mkdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { packageBuild } from "../../tooling/tsup.js";

// The page becomes two strings in the server, so that nothing is read from disk or fetched.
const [script, style] = ["page/main.tsx", "page/style.css"].map(
  (entry) =>
    buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, target: "es2022" }).outputFiles[0]
      ?.text,
);
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/page.ts",
  `export const SCRIPT: string = ${JSON.stringify(script)};\nexport const STYLE: string = ${JSON.stringify(style)};\n`,
);

export default packageBuild();
