import type { ProjectConfig } from "@catalyst/project";

/** Where Temporal is. Each wins over the `temporal` section of `.xe/config.yaml`. */
export interface TemporalOptions {
  /** As `host:port`. */
  address?: string;
  namespace?: string;
  queue?: string;
}

export function temporalSettings(config: ProjectConfig, given: TemporalOptions = {}): TemporalOptions {
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...(config.temporal as object | undefined), ...Object.fromEntries(set) };
}
