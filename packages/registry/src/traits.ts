import { type ActionClass, type ActionTraits, CatalystError } from "@catalyst/definition";
import { kebabCase } from "@catalyst/definition/kit";
import { SUFFIX } from "./find-classes.js";

const TRAIT_TYPES = {
  primaryProperty: "string",
  dependencies: "object",
  idempotent: "boolean",
  readOnly: "boolean",
  agent: "boolean",
  setsVariables: "boolean",
  properties: "object",
} as const satisfies Record<keyof ActionTraits, string>;

/** The statics that the engine needs before it loads the class. Inherited ones count. */
export function traitsOf(actionClass: ActionClass): ActionTraits {
  const traits: Record<string, unknown> = {};
  for (const [name, type] of Object.entries(TRAIT_TYPES)) {
    const value = actionClass[name as keyof ActionTraits];
    if (value === undefined) continue;
    if (typeof value !== type) {
      throw new CatalystError(`its static \`${name}\` must be of type ${type}, not ${typeof value}.`, "InvalidAction");
    }
    traits[name] = value;
  }
  return traits;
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
