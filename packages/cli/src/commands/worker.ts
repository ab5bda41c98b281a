import { DEFAULT_LIMITS } from "@catalyst/definition";
import { createCatalyst } from "../catalyst.js";
import { type HostFlags, loadTemporal, settingsOf } from "../project/open.js";
import { stderr } from "../terminal/io.js";

export async function worker(flags: HostFlags & { concurrency?: number }): Promise<number> {
  const catalyst = await createCatalyst();
  const { root, host, loader, config } = catalyst;
  const { runWorker } = await loadTemporal(root);
  const settings = settingsOf(catalyst, flags);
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
