import type { SettingsSchema } from "@catalyst/definition";

export const DEFAULT_PRUNE_DAYS = 30;

/** The section of `.xe/config.yaml` that says how long runs are kept. */
export function settingsSchema(): SettingsSchema {
  return {
    prune: {
      type: "object",
      description: "What `catalyst prune` removes.",
      properties: {
        days: { type: "number", minimum: 0, default: DEFAULT_PRUNE_DAYS, description: "How long ended runs are kept." },
      },
      additionalProperties: false,
    },
  };
}
