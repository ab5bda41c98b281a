export { ACTION_REGISTRY } from "./generated/action-registry.js";
export type { GitTagConfig } from "./git-tag-action.js";
