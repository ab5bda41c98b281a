export type { HttpBodyConfig, HttpConfig, HttpFile } from "./config.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
