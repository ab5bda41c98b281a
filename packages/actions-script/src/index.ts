export { ACTION_REGISTRY } from "./generated/action-registry.js";
export type { ScriptConfig } from "./script-action.js";
