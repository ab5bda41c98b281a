import { CatalystError } from "@catalyst/definition";
import type { TemporalRuns } from "@catalyst/temporal";
import { type WorktreeSettings, withWorktrees } from "@catalyst/workspace";
import type { RemoteRuns } from "./hosts.js";
import { loadOptional } from "./optional.js";

type ConnectOptions = Parameters<typeof TemporalRuns.connect>[0] & { worktrees?: WorktreeSettings };

/** The runs on Temporal. Nothing is loaded or reached until one is asked for. */
export class TemporalConnection {
  #connecting: Promise<TemporalRuns> | undefined;

  constructor(private readonly options: () => ConnectOptions) {}

  async runs(): Promise<RemoteRuns> {
    const { worktrees, ...options } = this.options();
    this.#connecting ??= loadTemporal(options.host.root).then((temporal) => temporal.TemporalRuns.connect(options));
    const runs = await this.#connecting.catch((error: unknown) => {
      // A server that outlives an outage tries again at its next call.
      this.#connecting = undefined;
      throw error;
    });
    return { ...withWorktrees(runs, options.host, worktrees), has: (runId) => runs.has(runId) };
  }

  async close(): Promise<void> {
    const connecting = this.#connecting;
    this.#connecting = undefined;
    await (await connecting?.catch(() => undefined))?.close();
  }
}

/** It is large, so it is there only where the user has installed it: beside the CLI, or in the project. */
export async function loadTemporal(root: string): Promise<typeof import("@catalyst/temporal")> {
  const temporal = await loadOptional<typeof import("@catalyst/temporal")>("@catalyst/temporal", root);
  if (temporal) return temporal;
  throw new CatalystError(
    "@catalyst/temporal is not installed.",
    "MissingDependency",
    'Run "npm install @catalyst/temporal" in the project.',
  );
}
