// npm run simulate -- [--crashes N] [--seed N] [--against CHECKOUT]
// Crashes random playbooks over and over, and holds each to a reference interpreter.
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { runScenario } from "./scenario.mjs";

const MOST_FAULTY = 10;
const { values } = parseArgs({
  options: {
    crashes: { type: "string", default: "20000" },
    seed: { type: "string", default: "1" },
    against: { type: "string", default: fileURLToPath(new URL("../../..", import.meta.url)) },
  },
});

const load = (name) => import(pathToFileURL(join(resolve(values.against), "packages", name, "dist", "index.js")).href);
const catalyst = Object.assign({}, ...(await Promise.all(["definition", "engine", "host", "template"].map(load))));
catalyst.templates = catalyst.createTemplates();

const counts = { crashes: 0, playbooks: 0, faulty: 0 };
for (let seed = Number(values.seed); counts.crashes < Number(values.crashes) && counts.faulty < MOST_FAULTY; seed++) {
  const faults = await runScenario(catalyst, seed, counts);
  if (faults.length === 0) continue;
  counts.faulty++;
  console.error(`Seed ${seed}: ${faults.slice(0, 3).join(" ")}`);
}
console.log(JSON.stringify(counts));
process.exitCode = counts.faulty > 0 ? 1 : 0;
