export type { Availability } from "./backends/backend.js";
export type { OwnFiles } from "./files/own-files.js";
export { findSandbox, type SandboxOptions, sandboxInterceptor } from "./interceptor.js";
