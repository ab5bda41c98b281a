import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CatalystError } from "@catalyst/definition";
import type { TemporalSettings } from "@catalyst/temporal";
import { type Catalyst, type CatalystOptions, createCatalyst } from "../catalyst.js";

export interface HostFlags {
  /** An address, or empty text for the one that the settings or Temporal's own variables give. */
  temporal?: string;
  queue?: string;
  local?: boolean;
}

const ON_TEMPORAL = ["run", "resume", "answer", "cancel", "status", "report", "runs"] as const;

/** The project, with its runs on Temporal if the flags or its settings say so. */
export async function openProject(flags: HostFlags, options?: CatalystOptions): Promise<Catalyst> {
  const catalyst = await createCatalyst(options);
  if (flags.local || (flags.temporal === undefined && catalyst.config.temporal === undefined)) return catalyst;
  const { TemporalRuns } = await loadTemporal(catalyst.root);
  const runs = await TemporalRuns.connect({ engine: catalyst, host: catalyst.host, ...settingsOf(catalyst, flags) });
  return Object.assign(catalyst, Object.fromEntries(ON_TEMPORAL.map((method) => [method, runs[method].bind(runs)])));
}

/** Reading runs needs none of the project's code. */
export function reader(flags: HostFlags = { local: true }): Promise<Catalyst> {
  return openProject(flags, { projectActions: false });
}

export function settingsOf({ config }: Catalyst, { temporal, queue }: HostFlags): TemporalSettings {
  const settings = config.temporal as TemporalSettings | undefined;
  return { ...settings, address: temporal || settings?.address, queue: queue ?? settings?.queue };
}

/** It is large, so it is there only where the user has installed it: beside the CLI, or in the project. */
export async function loadTemporal(root: string): Promise<typeof import("@catalyst/temporal")> {
  for (const from of [import.meta.url, join(root, "index.js")]) {
    let path: string;
    try {
      path = createRequire(from).resolve("@catalyst/temporal");
    } catch {
      continue;
    }
    return import(pathToFileURL(path).href);
  }
  throw new CatalystError(
    "@catalyst/temporal is not installed.",
    "MissingDependency",
    'Run "npm install @catalyst/temporal" in the project.',
  );
}
