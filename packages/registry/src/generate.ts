import fs from "node:fs";
import { readFile } from "node:fs/promises";
import paths, { join, relative, resolve } from "node:path";
import { type ActionClass, CatalystError, isCatalystError } from "@catalyst/definition";
import { atomicFiles, messageOf } from "@catalyst/definition/kit";
import { createJiti, type Jiti } from "jiti";
import type ts from "typescript";
import { configSchemaOf } from "./config-schema.js";
import { type Entry, emitRegistry } from "./emit.js";
import { type FoundClass, findClasses } from "./find-classes.js";
import { refuseGeneratedImport } from "./generated-import.js";
import { openProgram } from "./program.js";
import { applyTraits } from "./property-kinds.js";
import { resultSchemaOf } from "./result-schema.js";
import { checkedTraits, hasCurrentDefinition, typeOf } from "./traits.js";

/**
 * Writes `src/generated/action-registry.ts` for the package in `root`, and gives its path and the actions' names.
 * After a failure the earlier output is as it was.
 */
export async function generateRegistry(options: { root: string }): Promise<{ file: string; actions: string[] }> {
  const root = resolve(options.root);
  const folder = join(root, "src", "generated");
  const file = join(folder, "action-registry.ts");
  const program = openProgram(root);
  // Actions share most of their imports, and the file cache has each of those compiled once.
  const jiti = createJiti(file, { moduleCache: false, fsCache: true, interopDefault: false });
  const current = hasCurrentDefinition(root);
  const modules = new Map<string, Record<string, unknown>>();
  const entries = new Map<string, Entry & { label: string }>();

  for (const found of findClasses(program)) {
    const label = `${found.name} (${relative(root, found.file)})`;
    try {
      refuseGeneratedImport(program, found.file, file);
      const module = modules.get(found.file) ?? (await importModule(jiti, found.file));
      modules.set(found.file, module);
      const entry = describe(program, found, module[found.exportName] as ActionClass, { current });
      const rival = entries.get(entry.type);
      if (rival) {
        throw new CatalystError(
          `the name "${entry.type}" is taken by ${rival.label}.`,
          "DuplicateAction",
          "Rename one of the classes, or give it a `static readonly actionType` of its own.",
        );
      }
      entries.set(entry.type, { ...entry, label });
    } catch (error) {
      const { code, guidance } = isCatalystError(error) ? error : { code: "InvalidAction", guidance: "" };
      throw new CatalystError(`${label}: ${messageOf(error)}`, code, guidance, error);
    }
  }

  const sorted = [...entries.values()].sort((a, b) => (a.type < b.type ? -1 : 1));
  const { registry, validators } = emitRegistry(sorted, folder);
  await writeIfChanged(join(folder, "validators.ts"), validators);
  await writeIfChanged(file, registry);
  return { file, actions: sorted.map(({ type }) => type) };
}

function describe(
  program: ts.Program,
  found: FoundClass,
  actionClass: ActionClass,
  definition: { current: boolean },
): Entry {
  if (!found.kind) {
    throw new CatalystError(
      "it has neither an `execute` nor a `run` method.",
      "InvalidAction",
      "Implement PlaybookAction or PlaybookFlow. If it is no action, make it abstract, rename it or stop exporting it.",
    );
  }
  const traits = checkedTraits(actionClass, found.kind, definition);
  const configSchema = structuredClone(actionClass.configSchema) ?? configSchemaOf(program, found);
  applyTraits(configSchema, traits);
  return {
    type: typeOf(found.name, actionClass),
    file: found.file,
    exportName: found.exportName,
    metadata: {
      description: found.description || actionClass.description,
      ...traits,
      flow: found.kind === "flow",
      hasCheck: typeof actionClass.check === "function",
      marksUnusable: definition.current || undefined,
      hasShapeOf: (definition.current && typeof actionClass.shapeOf === "function") || undefined,
      configSchema,
      resultSchema: definition.current ? resultSchemaOf(program, found) : undefined,
    },
  };
}

async function importModule(jiti: Jiti, file: string): Promise<Record<string, unknown>> {
  try {
    return await jiti.import<Record<string, unknown>>(file);
  } catch (error) {
    throw new CatalystError(
      `its module failed to load: ${messageOf(error)}`,
      "ActionLoadFailed",
      "The module is run to read the class's statics, so install and build whatever it imports first.",
      error,
    );
  }
}

/** An untouched file wakes no watcher, and a rename never shows a compiler half of one. */
async function writeIfChanged(file: string, text: string): Promise<void> {
  if ((await readFile(file, "utf8").catch(() => undefined)) === text) return;
  atomicFiles(fs, paths).replaceFile(file, text, { sync: false });
}
