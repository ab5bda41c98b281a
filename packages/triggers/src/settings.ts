import type { JSONSchemaObject, SettingsSchema } from "@catalyst/definition";
import { REASONS, type Reason } from "./notices/occasion.js";

/** The sections of `.xe/config.yaml` that triggers read. */
export interface TriggerSettings {
  roles?: Record<string, string[]>;
  triggers?: { permission?: string; allow?: Record<string, string[]>; forks?: boolean; apps?: string[] };
  notify?: { playbook?: string; on?: Reason[] };
}

export function settingsSchema(): SettingsSchema {
  const people: JSONSchemaObject = { type: "array", items: { type: "string" } };
  return {
    roles: {
      type: "object",
      description: "Who holds each role: GitHub logins, and teams as organization/team.",
      additionalProperties: people,
    },
    notify: {
      type: "object",
      description: "Runs a playbook, with the input `event`, whenever a run needs attention.",
      properties: {
        playbook: {
          type: "string",
          minLength: 1,
          description: "Its name. By default the shipped `notify`, which posts to CATALYST_NOTIFY_URL.",
        },
        on: {
          type: "array",
          items: { enum: [...REASONS], description: `Use one of ${REASONS.join(", ")}.` },
          default: ["waiting", "failed", "interrupted"],
          description: `A list of ${REASONS.join(", ")}.`,
        },
      },
      additionalProperties: false,
    },
    triggers: {
      type: "object",
      description: "Who may start runs through `catalyst trigger` and `catalyst serve`.",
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
        apps: { ...people, description: "GitHub apps whose events may start runs, such as github-actions." },
        forks: { type: "boolean", default: false, description: "Lets a pull request from a fork start runs." },
      },
      additionalProperties: false,
    },
  };
}
