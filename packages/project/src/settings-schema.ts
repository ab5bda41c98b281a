import { DEFAULT_LIMITS, type JSONSchemaObject, type Limits, type SettingsSchema } from "@catalyst/definition";

const LIMITS: Record<keyof Limits, string> = {
  playbookBytes: "The size of a playbook's file.",
  playbookNodes: "The nodes of a playbook, after YAML aliases are expanded.",
  nesting: "How deep a playbook's lists and maps nest.",
  callDepth: "How deep child playbooks and function calls go.",
  valueBytes: "The size of a step's value.",
  snapshotBytes: "The size of a state given to StatePersistence.save.",
  regexMilliseconds: "How long a regular expression may run.",
};

function section(description: string, properties: Record<string, JSONSchemaObject>): JSONSchemaObject {
  return { type: "object", description, properties, additionalProperties: false };
}

/** The schema of `.xe/config.yaml`: the project's own sections, and those that other packages bring. */
export function joinSettings(others: readonly SettingsSchema[]): JSONSchemaObject {
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Catalyst settings",
    ...section("The settings of a project, in .xe/config.yaml.", {
      actions: {
        type: "array",
        items: { type: "string" },
        description: "Action packages to load: names of installed packages, or paths from the project's folder.",
      },
      playbooks: {
        type: "array",
        items: { type: "string", minLength: 1 },
        description: "Libraries of playbooks: names of installed packages, or paths from the project's folder.",
      },
      defaults: {
        type: "object",
        additionalProperties: { type: "object" },
        description: "By action, the config and step keys that its steps get in the project's own playbooks.",
      },
      limits: section(
        "Past a limit comes a quick refusal that names it.",
        Object.fromEntries(
          Object.entries(LIMITS).map(([name, description]) => [
            name,
            { type: "integer", minimum: 1, default: DEFAULT_LIMITS[name as keyof Limits], description },
          ]),
        ),
      ),
      validate: section("How `catalyst validate` judges.", {
        hints: { type: "boolean", default: false, description: "Makes --strict fail for hints too." },
      }),
      ...Object.fromEntries(others.flatMap(Object.entries)),
      settings: {
        type: "object",
        description: "Anything for your own actions, which read it as context.settings.settings.",
      },
    }),
  };
}
