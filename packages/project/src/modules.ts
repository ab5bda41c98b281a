import { join } from "node:path";
import type { Diagnostic } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";

export const MODULE_EXTENSIONS = [".ts", ".mts", ".js", ".mjs", ".cjs"];

/** What a module can import without having it installed. */
export const PROVIDED = {
  "@catalyst/definition": () => import("@catalyst/definition"),
  "@catalyst/definition/kit": () => import("@catalyst/definition/kit"),
};

/** Imports a TypeScript or JavaScript module with no build step. */
export async function importModule(root: string, specifier: string): Promise<Record<string, unknown>> {
  const { createJiti } = await import("jiti");
  const provided = Object.entries(PROVIDED).map(async ([name, load]) => [name, await load()]);
  const jiti = createJiti(join(root, "index.js"), {
    moduleCache: false,
    fsCache: false,
    interopDefault: false,
    virtualModules: Object.fromEntries(await Promise.all(provided)),
  });
  return jiti.import(specifier);
}

/** Why a module could not be imported, with its place where the error gives one. */
export function importDiagnostic(error: unknown, file: string, absolute: string): Diagnostic {
  const trace = `${messageOf(error)}\n${error instanceof Error ? error.stack : ""}`;
  const [, line = 1, column = 1] = /^:(\d+):(\d+)/.exec(trace.split(absolute)[1] ?? "") ?? [];
  return {
    file,
    line: Number(line),
    column: Math.max(1, Number(column)),
    severity: "error",
    code: "ModuleFailed",
    message: `The module could not be loaded: ${messageOf(error).split("\n")[0]?.trim()}`,
    guidance: "Correct the module. It is run once when it is loaded.",
  };
}
