import { existsSync, readdirSync } from "node:fs";
import { extname, join, parse } from "node:path";
import {
  type ActionClass,
  type ActionMetadata,
  type Diagnostic,
  DiagnosticsError,
  type PlaybookAction,
  type PlaybookFlow,
} from "@catalyst/definition";
import { isRecord, kebabCase } from "@catalyst/definition/kit";
import { importDiagnostic, importModule, MODULE_EXTENSIONS, PROVIDED } from "./modules.js";

const FOLDER = ".xe/actions";

type ActionSource = PlaybookAction<never> | PlaybookFlow<never> | ActionClass | ActionMetadata;

/** The part of an engine that takes actions. */
export interface ActionTaker {
  registerAction(name: string, action: ActionSource): void;
}

/** Adds the packages that the project's settings list, and then the modules in `.xe/actions/`. */
export async function addProjectActions(
  engine: ActionTaker,
  root: string,
  packages: readonly string[] = [],
): Promise<void> {
  const names = existsSync(join(root, FOLDER)) ? readdirSync(join(root, FOLDER)).sort() : [];
  const modules = names.filter(
    (name) => MODULE_EXTENSIONS.includes(extname(name).toLowerCase()) && !/^[._]|\.(d|test|spec)\.\w+$/.test(name),
  );
  const diagnostics: Diagnostic[] = [];
  const owners = new Map<string, string>();

  for (const source of [...packages, ...modules.map((name) => `${FOLDER}/${name}`)]) {
    const listed = packages.includes(source);
    const specifier = listed && !source.startsWith(".") ? source : join(root, source);
    try {
      const lone = listed ? undefined : await (await import("./lone-module.js")).importLoneModule(specifier, PROVIDED);
      const found = actionsIn(lone ?? (await importModule(root, specifier)), parse(source).name);
      if (listed && found.length === 0) throw new Error(`"${source}" exports neither ACTION_REGISTRY nor an action.`);
      for (const [name, action] of found) {
        if (owners.has(name)) throw new Error(`The action "${name}" is also in ${owners.get(name)}.`);
        owners.set(name, source);
        engine.registerAction(name, action);
      }
    } catch (error) {
      const diagnostic = importDiagnostic(error, listed ? ".xe/config.yaml" : source, specifier);
      diagnostics.push(
        listed
          ? { ...diagnostic, guidance: `Install "${source}" in the project, or take it out of "actions".` }
          : diagnostic,
      );
    }
  }
  if (diagnostics.length > 0) throw new DiagnosticsError(diagnostics);
}

/** A named export is called after itself, without `Action` or `Flow`; so is a default class, unless it has no name. */
function actionsIn(exports: Record<string, unknown>, fileName: string): [string, ActionSource][] {
  const common = isRecord(exports.default) && !isAction(exports.default) ? exports.default : {};
  const all = isAction(exports) ? { default: { ...exports } } : { ...common, ...exports };
  if ("ACTION_REGISTRY" in all && isRecord(all.ACTION_REGISTRY))
    return Object.entries(all.ACTION_REGISTRY) as [string, ActionSource][];
  const found = new Map<unknown, string>();
  for (const [exported, value] of Object.entries(all)) {
    if (!isAction(value) || found.has(value)) continue;
    const { actionType, name } = value as Partial<ActionClass> & { name?: string };
    const own = exported !== "default" ? exported : /.(Action|Flow)$/.test(name ?? "") ? name : undefined;
    found.set(value, actionType ?? (own ? kebabCase(own.replace(/(?<=.)(Action|Flow)$/, "")) : fileName));
  }
  return Array.from(found, ([action, name]) => [name, action as ActionSource]);
}

function isAction(value: unknown): boolean {
  const isClass = typeof value === "function";
  const methods: unknown = isClass ? value.prototype : value;
  if (!isRecord(methods)) return false;
  return (
    typeof methods.execute === "function" ||
    (isClass && value.name.endsWith("Flow") && typeof methods.run === "function")
  );
}
