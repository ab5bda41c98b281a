import { type Catalyst, type CatalystOptions, createCatalyst } from "../compose/catalyst.js";

export interface HostFlags {
  /** An address, or empty text for the one that the settings or Temporal's own variables give. */
  temporal?: string;
  queue?: string;
  local?: boolean;
}

/** The project, with new runs on Temporal if the flags or its settings say so. */
export function openProject({ temporal, queue, local }: HostFlags, options?: CatalystOptions): Promise<Catalyst> {
  return createCatalyst({
    ...options,
    runOn: temporal === undefined ? "configured" : "temporal",
    temporal: local ? false : { address: temporal || undefined, queue },
  });
}

/** Reading runs needs none of the project's code. */
export function openForReading(flags: HostFlags = {}): Promise<Catalyst> {
  return openProject(flags, { projectActions: false });
}
