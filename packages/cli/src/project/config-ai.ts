import type { JSONSchemaObject } from "@catalyst/definition";

/** The sections of `.xe/config.yaml` that AI steps read. */
export const AI_SETTINGS: Record<string, JSONSchemaObject> = {};
