import type { JSONSchemaObject } from "./action-metadata.js";
import type { PlaybookLoader } from "./loader.js";

/** The sections of `.xe/config.yaml` that one package reads, by their keys. */
export type SettingsSchema = Record<string, JSONSchemaObject>;

export interface PlaybookFile {
  /** What `run` takes. */
  name: string;
  path: string;
}

/** A loader that also knows which playbooks there are. */
export interface ProjectPlaybooks extends PlaybookLoader {
  /** The playbooks that can be run by name. With `own`, only the project's. */
  list(options?: { own?: boolean }): PlaybookFile[];
}
