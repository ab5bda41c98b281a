import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BlobCodec } from "../blob-codec.js";
import { blobsOf, connect, connectionOf, homeOf, type TemporalSettings } from "../connection.js";
import { DEFAULT_QUEUE } from "../protocol.js";
import { type Bench, createActivities } from "./activities.js";
import { cancellable } from "./cancellation.js";
import { temporalLocks } from "./locks.js";
import { BEAT } from "./receipts.js";
import { secretCodec } from "./secret-codec.js";

export interface WorkerOptions extends Bench, TemporalSettings {
  /** The most effects that this worker makes at a time. 8 by default. */
  concurrency?: number;
  /** Stops the worker. Effects that do not end within ten seconds count as interrupted. */
  signal: AbortSignal;
  onReady?(): void;
}

const DEFAULT_CONCURRENCY = 8;
const GRACE = 10_000;

/** Serves one task queue until `signal` aborts: walks its runs, and makes their effects. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { engine, host, signal, queue = DEFAULT_QUEUE, concurrency = DEFAULT_CONCURRENCY } = options;
  // Its native part is large, and a client has no use for it.
  const { DefaultLogger, NativeConnection, Runtime, Worker } = await import("@temporalio/worker");
  try {
    Runtime.install({ logger: new DefaultLogger("WARN"), shutdownSignals: [] });
  } catch {
    // The program that embeds this has installed its own.
  }
  const blobs = new BlobCodec(blobsOf(host.root, options), "worker");
  const client = await connect(options, blobs);
  const { options: address, namespace } = connectionOf(options);
  const connection = await NativeConnection.connect(address);
  const stopped = new AbortController();
  try {
    await host.files.write(join(homeOf(host.root), ".gitignore"), "*\n");
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue: queue,
      workflowsPath: fileURLToPath(new URL("./workflow.js", import.meta.url)),
      // Effects render documents and hold configs to their schemas, and the walker does neither.
      bundlerOptions: {
        ignoreModules: ["handlebars", "ajv"],
        preloadModules: [fileURLToPath(new URL("./no-stack-traces.js", import.meta.url))],
        webpackConfigHook: (config) => ({
          ...config,
          module: { ...config.module, parser: { javascript: { dynamicImportMode: "eager" } } },
        }),
      },
      activities: createActivities(options, temporalLocks(client), cancellable(client, stopped.signal), blobs),
      // Decoding goes from last to first, so that a secret is read after its request has come back from its file.
      dataConverter: {
        payloadConverterPath: fileURLToPath(new URL("./payload-converter.js", import.meta.url)),
        payloadCodecs: [secretCodec(engine, host.env), blobs],
      },
      maxConcurrentActivityTaskExecutions: concurrency,
      maxHeartbeatThrottleInterval: BEAT,
      stickyQueueScheduleToStartTimeout: 3 * BEAT,
      shutdownGraceTime: GRACE,
    });
    const running = worker.run();
    const shutDown = (): void => {
      worker.shutdown();
      setTimeout(() => stopped.abort(), GRACE).unref();
    };
    signal.addEventListener("abort", shutDown, { once: true });
    if (signal.aborted) shutDown();
    options.onReady?.();
    await running;
  } finally {
    await Promise.all([connection.close(), client.connection.close()]);
  }
}
