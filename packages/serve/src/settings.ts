import type { SettingsSchema } from "@catalyst/definition";

/** The `serve` section of `.xe/config.yaml`. */
export interface ServeSettings {
  url?: string;
  pollSeconds?: number;
  hooks?: { perSecond?: number; maxBytes?: number; maxQueued?: number };
}

export const DEFAULTS = { pollSeconds: 30, perSecond: 50, maxBytes: 1_048_576, maxQueued: 10_000, maxRuns: 4 };

export function settingsSchema(): SettingsSchema {
  const count = (name: keyof typeof DEFAULTS, description: string): SettingsSchema[string] => ({
    type: "integer",
    minimum: 1,
    default: DEFAULTS[name],
    description,
  });
  return {
    serve: {
      type: "object",
      description: "How `catalyst serve` works.",
      properties: {
        url: {
          type: "string",
          pattern: "^https?://[^\\s?#@]+$",
          description: "The address at which people reach the page, such as https://runs.example.com/.",
        },
        pollSeconds: count("pollSeconds", "How often a step that polls looks again."),
        hooks: {
          type: "object",
          description: "The limits of webhooks.",
          properties: {
            perSecond: count("perSecond", "The deliveries that one hook takes each second."),
            maxBytes: count("maxBytes", "The size of a delivery's body."),
            maxQueued: count("maxQueued", "While this many runs wait for their turn, no delivery is taken."),
          },
          additionalProperties: false,
        },
      },
      additionalProperties: false,
    },
  };
}
