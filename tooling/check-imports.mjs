// Holds the packages to their one rule: each imports `definition`, and no other sibling.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const packages = resolve(process.argv[2] ?? fileURLToPath(new URL("../packages", import.meta.url)));
/** `cli` wires the others together, and a Temporal workflow's bundle must hold the walker. */
const WIRING = ["cli", "temporal"];
/** These run inside a workflow's sandbox. */
const PURE = ["definition", "engine", "template"];

/** `workspace:*` is packed as an exact version. @type {(name: string, sibling: string) => boolean} */
function isPinned(name, sibling) {
  const { dependencies = {} } = JSON.parse(readFileSync(join(packages, name, "package.json"), "utf8"));
  return dependencies[`@catalyst/${sibling}`] === "workspace:*";
}

/** @type {(name: string, file: string, specifier: string) => string | undefined} */
function faultOf(name, file, specifier) {
  const sibling = /^@catalyst\/([^/]+)/.exec(specifier)?.[1];
  if (sibling && sibling !== "definition" && !WIRING.includes(name)) return "a sibling package";
  if (sibling && specifier.endsWith("/internal") && !isPinned(name, sibling)) return "free to change, and not pinned";
  if (specifier.startsWith(".") && !resolve(dirname(file), specifier).startsWith(join(packages, name) + sep))
    return "outside its package";
  return PURE.includes(name) && specifier.startsWith("node:") ? "a module of Node's" : undefined;
}

const faults = readdirSync(packages)
  .filter((name) => name !== "test-support")
  .flatMap((name) => {
    const source = join(packages, name, "src");
    const files = existsSync(source) ? readdirSync(source, { recursive: true, encoding: "utf8" }) : [];
    return files
      .filter((file) => /\.[mc]?tsx?$/.test(file))
      .map((file) => join(source, file))
      .flatMap((file) =>
        ts.preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles.flatMap(({ fileName }) => {
          const fault = faultOf(name, file, fileName);
          return fault ? `${relative(packages, file)} imports "${fileName}", which is ${fault}.` : [];
        }),
      );
  });
for (const fault of faults) console.error(fault);
process.exit(faults.length > 0 ? 1 : 0);
