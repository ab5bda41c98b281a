import { DEFAULT_LIMITS, type JSONSchemaObject, type Limits } from "@catalyst/definition";
import { AI_SETTINGS } from "./config-ai.js";

const LIMITS: Record<keyof Limits, string> = {
  playbookBytes: "The size of a playbook's file.",
  playbookNodes: "The nodes of a playbook, after YAML aliases are expanded.",
  nesting: "How deep a playbook's lists and maps nest.",
  callDepth: "How deep child playbooks and function calls go.",
  valueBytes: "The size of a step's value.",
  snapshotBytes: "The size of a state given to StatePersistence.save.",
  regexMilliseconds: "How long a regular expression may run.",
};

export const DEFAULT_PRUNE_DAYS = 30;

const PEOPLE: JSONSchemaObject = { type: "array", items: { type: "string" } };

function section(description: string, properties: Record<string, JSONSchemaObject>): JSONSchemaObject {
  return { type: "object", description, properties, additionalProperties: false };
}

/** The schema of `.xe/config.yaml`. */
export const CONFIG_SCHEMA: JSONSchemaObject = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Catalyst settings",
  ...section("The settings of a project, in .xe/config.yaml.", {
    actions: {
      type: "array",
      items: { type: "string" },
      description: "Action packages to load: names of installed packages, or paths from the project's folder.",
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
    ...AI_SETTINGS,
    roles: {
      type: "object",
      description: "Who holds each role: GitHub logins, and teams as organization/team.",
      additionalProperties: PEOPLE,
    },
    triggers: section("Who may start runs through `catalyst trigger`.", {
      permission: {
        enum: ["read", "triage", "write", "maintain", "admin"],
        default: "write",
        description: "What a person needs on the repository: read, triage, write, maintain or admin.",
      },
      allow: {
        type: "object",
        description: "By a playbook's name, the only roles or people who may start it.",
        additionalProperties: PEOPLE,
      },
      forks: { type: "boolean", default: false, description: "Lets a pull request from a fork start runs." },
    }),
    prune: section("What `catalyst prune` removes.", {
      days: { type: "number", minimum: 0, default: DEFAULT_PRUNE_DAYS, description: "How long ended runs are kept." },
    }),
    temporal: section("With this section, runs go to Temporal unless a command has --local.", {
      address: { type: "string", description: "As host:port. By default TEMPORAL_ADDRESS, or Temporal's own default." },
      namespace: { type: "string", description: "By default TEMPORAL_NAMESPACE." },
      queue: { type: "string", default: "catalyst", description: "The task queue." },
      blobs: {
        type: "string",
        default: ".xe/temporal/blobs",
        description: "A folder for large values, which all workers share.",
      },
    }),
    settings: {
      type: "object",
      description: "Anything for your own actions, which read it as context.settings.settings.",
    },
  }),
};
