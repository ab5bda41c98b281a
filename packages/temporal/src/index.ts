export { TemporalRuns } from "./client/runs.js";
export type { TemporalSettings } from "./connection.js";
export { settingsSchema } from "./settings-schema.js";
export { runWorker, type WorkerOptions } from "./worker/worker.js";
