import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createCatalyst } from "../compose/catalyst.js";
import { loadTemporal } from "../compose/temporal.js";
import { temporalSettings } from "../compose/temporal-options.js";
import { stderr } from "../terminal/io.js";
import type { HostFlags } from "./open.js";

export async function worker(flags: HostFlags & { concurrency?: number }): Promise<number> {
  const catalyst = await createCatalyst({ temporal: false });
  const { root, host, loader, config } = catalyst;
  const { runWorker } = await loadTemporal(root);
  const settings = temporalSettings(config, { address: flags.temporal || undefined, queue: flags.queue });
  const stop = new AbortController();
  // A second signal gets Node's own answer.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  await runWorker({
    engine: catalyst,
    host,
    loader,
    limits: { ...DEFAULT_LIMITS, ...config.limits },
    ...settings,
    concurrency: flags.concurrency,
    signal: stop.signal,
    onReady: () =>
      stderr.line(`The worker is ready, and serves the queue "${settings.queue ?? "catalyst"}" from ${root}.`),
  });
  return 0;
}
