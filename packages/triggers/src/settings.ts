import type { JSONSchemaObject, SettingsSchema } from "@catalyst/definition";

/** The sections of `.xe/config.yaml` that triggers read. */
export interface TriggerSettings {
  roles?: Record<string, string[]>;
  triggers?: { permission?: string; allow?: Record<string, string[]>; forks?: boolean };
}

export function settingsSchema(): SettingsSchema {
  const people: JSONSchemaObject = { type: "array", items: { type: "string" } };
  return {
    roles: {
      type: "object",
      description: "Who holds each role: GitHub logins, and teams as organization/team.",
      additionalProperties: people,
    },
    triggers: {
      type: "object",
      description: "Who may start runs through `catalyst trigger`.",
      properties: {
        permission: {
          enum: ["read", "triage", "write", "maintain", "admin"],
          default: "write",
          description: "What a person needs on the repository: read, triage, write, maintain or admin.",
        },
        allow: {
          type: "object",
          description: "By a playbook's name, the only roles or people who may start it.",
          additionalProperties: people,
        },
        forks: { type: "boolean", default: false, description: "Lets a pull request from a fork start runs." },
      },
      additionalProperties: false,
    },
  };
}
