// Puts marker values in generated bash scripts, and checks against real bash that none runs without a warning.
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { tryScripts } from "./trial.mjs";

const { values } = parseArgs({
  options: {
    scripts: { type: "string", default: "100000" },
    seed: { type: "string", default: "1" },
    from: { type: "string", default: "0" },
    checkout: { type: "string", default: fileURLToPath(new URL("../..", import.meta.url)) },
  },
});

const [bash, definition, host, template] = await Promise.all(
  ["actions-bash", "definition", "host", "template"].map(
    (name) => import(pathToFileURL(join(resolve(values.checkout), "packages", name, "dist/index.js")).href),
  ),
);
const { totals, failures } = await tryScripts(
  { bash, definition, host, template },
  {
    seed: Number(values.seed),
    scripts: Number(values.scripts),
    from: Number(values.from),
    onFailure: (failure) => console.error(JSON.stringify(failure)),
  },
);
const markers = failures.filter(({ fault }) => fault === "a marker ran").length;
console.log(JSON.stringify({ ...totals, markers, failures: failures.length }));
process.exitCode = failures.length === 0 ? 0 : 1;
