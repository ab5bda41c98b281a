import type { SettingsSchema } from "@catalyst/definition";

/** The section of `.xe/config.yaml` that says what a new worktree needs. */
export function settingsSchema(): SettingsSchema {
  return {
    worktrees: {
      type: "object",
      description: "What a new worktree needs, whether a run's or a step's.",
      properties: {
        copy: {
          type: "array",
          items: { type: "string", minLength: 1 },
          description: "Globs, from the project's folder, of ignored files to copy into it.",
        },
        setup: { type: "string", description: "A shell command to run in it, after the copying." },
      },
      additionalProperties: false,
    },
  };
}
