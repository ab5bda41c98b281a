import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname } from "node:path";
import { compileFunction } from "node:vm";
import { type Transform, transform } from "sucrase";

type Exports = Record<string, unknown>;
type Body = ReturnType<typeof compileFunction>;

/** What Sucrase would drop, or treat otherwise than jiti does. A match in a comment or a text costs only time. */
const NEEDS_JITI = /\b(namespace|module)\s+[\w"'.]+\s*\{|\bimport\s*[.(]|\brequire\b(?!\()|^\s*@\w|^#!/m;
const IS_ES_MODULE = /^\s*(import|export)\b/m;

/**
 * Runs a module that imports only Node's own modules and those in `provided`, as most actions do. That takes a fraction
 * of the time that jiti needs to load. Gives undefined, with nothing run, for any other module and for a faulty one.
 */
export async function importLoneModule(
  path: string,
  provided: Record<string, () => Promise<unknown>>,
): Promise<Exports | undefined> {
  const compiled = compile(path);
  if (!compiled?.imports.every((name) => name.startsWith("node:") || Object.hasOwn(provided, name))) return undefined;
  const { file, imports, run } = compiled;
  const given = new Map<string, unknown>();
  for (const name of imports) given.set(name, await provided[name]?.());
  const module = { exports: {} as Exports };
  const require = (name: string): unknown => given.get(name) ?? createRequire(file)(name);
  run.call(module.exports, module.exports, require, module, file, dirname(file));
  return module.exports?.__esModule ? { ...module.exports } : { default: module.exports };
}

function compile(path: string): { file: string; imports: string[]; run: Body } | undefined {
  const file = realpathSync(path);
  const source = readFileSync(file, "utf8");
  if (NEEDS_JITI.test(source)) return undefined;
  const isTyped = extname(file).toLowerCase().endsWith("ts");
  const transforms: Transform[] = isTyped ? ["typescript", "imports"] : ["imports"];
  try {
    const code =
      isTyped || IS_ES_MODULE.test(source) ? transform(source, { transforms, disableESTransforms: true }).code : source;
    const imports = Array.from(code.matchAll(/\brequire\((?:["']([^"']+)["']\))?/g), ([, name = ""]) => name);
    const run = compileFunction(code, ["exports", "require", "module", "__filename", "__dirname"], { filename: file });
    return { file, imports, run };
  } catch (error) {
    // It may be a top-level `await`. If not, jiti says where the mistake is.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
