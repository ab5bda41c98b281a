import { createRequire } from "node:module";
import { join } from "node:path";
import { type ActionClass, type ActionTraits, CatalystError } from "@catalyst/definition";
import { kebabCase, traitsOf } from "@catalyst/definition/kit";
import { SUFFIX } from "./find-classes.js";

const TRAIT_TYPES = {
  primaryProperty: "string",
  dependencies: "object",
  idempotent: "boolean",
  readOnly: "boolean",
  agent: "boolean",
  setsVariables: "boolean",
  properties: "object",
} as const satisfies Partial<Record<keyof ActionTraits, string>>;

/** The statics that the engine needs before it loads the class. `definition` 0.1 has no type for the later ones. */
export function checkedTraits(
  actionClass: ActionClass,
  kind: "effect" | "flow",
  { current }: { current: boolean },
): ActionTraits {
  for (const [name, type] of Object.entries(TRAIT_TYPES)) {
    const value = actionClass[name as keyof ActionTraits];
    if (value !== undefined && typeof value !== type) {
      throw new CatalystError(`its static \`${name}\` must be of type ${type}, not ${typeof value}.`, "InvalidAction");
    }
  }
  const traits = traitsOf(actionClass, kind);
  return current ? traits : Object.fromEntries(Object.entries(traits).filter(([name]) => name in TRAIT_TYPES));
}

/** Whether the package in `root` is built on `definition` 1.0 or later, which is when that gained its kit. */
export function hasCurrentDefinition(root: string): boolean {
  try {
    return Boolean(createRequire(join(root, "package.json")).resolve("@catalyst/definition/kit"));
  } catch {
    return false;
  }
}

/** The name that playbooks use. */
export function typeOf(className: string, { actionType }: ActionClass): string {
  const type = actionType ?? kebabCase(className.replace(SUFFIX, ""));
  if (typeof type !== "string" || !/^[\p{L}@][^\s]*$/u.test(type)) {
    throw new CatalystError(
      `"${type}" cannot be an action's name.`,
      "InvalidAction",
      'Give it a name in kebab case, such as `static readonly actionType = "send-mail"`.',
    );
  }
  return type;
}
