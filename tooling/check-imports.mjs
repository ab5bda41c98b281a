// Holds the packages to their rules: each imports `definition` and no other sibling, takes any later version of it, and
// has no import cycle that crosses a folder. Usage: check-imports.mjs [folder of packages]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { cyclesAcrossFolders } from "./import-cycles.mjs";

const packages = resolve(process.argv[2] ?? fileURLToPath(new URL("../packages", import.meta.url)));
/** `cli` wires the others together, and a Temporal workflow's bundle must hold the walker. Only these may pin. */
const BUNDLING = ["cli", "temporal"];
/** These run inside a workflow's sandbox. */
const PURE = ["definition", "engine", "template"];
/** pnpm packs these as an exact version and as a caret range. */
const [PINNED, CARET] = ["workspace:*", "workspace:^"];

/** @typedef {{name: string, ranges: Record<string, string>}} Package */

/** @type {(owner: Package, file: string, specifier: string) => string | undefined} */
function faultOf({ name, ranges }, file, specifier) {
  const [, sibling, entry] = /^(@catalyst\/[^/]+)(.*)/.exec(specifier) ?? [];
  if (sibling === "@catalyst/definition" && entry !== "" && entry !== "/kit") return "not public";
  if (sibling && sibling !== "@catalyst/definition" && !BUNDLING.includes(name)) return "a sibling package";
  if (sibling && entry === "/internal" && ranges[sibling] !== PINNED) return "free to change, and not pinned";
  const folder = join(packages, name);
  if (specifier.startsWith(".") && !resolve(folder, "src", dirname(file), specifier).startsWith(folder + sep))
    return "outside its package";
  return PURE.includes(name) && isBuiltin(specifier) ? "a module of Node's" : undefined;
}

/** @type {(owner: Package) => string[]} */
function rangeFaults({ name, ranges }) {
  const allowed = BUNDLING.includes(name) ? [CARET, PINNED] : [CARET];
  return Object.entries(ranges)
    .filter(([dependency, range]) => dependency.startsWith("@catalyst/") && !allowed.includes(range))
    .map(([dependency, range]) => `${name} depends on ${dependency} as "${range}". Write "${CARET}".`);
}

/** @type {(name: string) => string[]} */
function faultsOf(name) {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(packages, name, "package.json"), "utf8"));
  const owner = { name, ranges: { ...peerDependencies, ...dependencies } };
  const source = join(packages, name, "src");
  const files = existsSync(source) ? readdirSync(source, { recursive: true, encoding: "utf8" }) : [];
  const imports = files
    .filter((file) => /\.[mc]?tsx?$/.test(file))
    .flatMap((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(source, file), "utf8"), true, true);
      return importedFiles.map(({ fileName }) => ({ file, specifier: fileName }));
    });
  // A generated registry loads every action, and an action may import what was generated for it.
  const own = imports
    .filter(({ file, specifier }) => specifier.startsWith(".") && !file.startsWith(`generated${sep}`))
    .map(({ file, specifier }) => ({ from: file, to: join(dirname(file), specifier).replace(/js(x?)$/, "ts$1") }));
  return [
    ...rangeFaults(owner),
    ...imports.flatMap(({ file, specifier }) => {
      const fault = faultOf(owner, file, specifier);
      return fault ? `${join(name, "src", file)} imports "${specifier}", which is ${fault}.` : [];
    }),
    ...cyclesAcrossFolders(own).map((cycle) =>
      [`${name} has a cycle across folders:`, ...cycle.map(({ from, to }) => `  ${from} imports ${to}`)].join("\n"),
    ),
  ];
}

const faults = readdirSync(packages)
  .filter((name) => name !== "test-support" && existsSync(join(packages, name, "package.json")))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exit(faults.length > 0 ? 1 : 0);
