export type { HttpBodyConfig, HttpConfig } from "./config.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
