import type { SettingsSchema } from "@catalyst/definition";

/** The section of `.xe/config.yaml` that holds `TemporalSettings`. */
export function settingsSchema(): SettingsSchema {
  return {
    temporal: {
      type: "object",
      description: "With this section, runs go to Temporal unless a command has --local.",
      properties: {
        address: {
          type: "string",
          description: "As host:port. By default TEMPORAL_ADDRESS, or Temporal's own default.",
        },
        namespace: { type: "string", description: "By default TEMPORAL_NAMESPACE." },
        queue: { type: "string", default: "catalyst", description: "The task queue." },
        blobs: {
          type: "string",
          default: ".xe/temporal/blobs",
          description: "A folder for large values, which all workers share.",
        },
      },
      additionalProperties: false,
    },
  };
}
