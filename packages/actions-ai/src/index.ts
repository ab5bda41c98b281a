export { ACTION_REGISTRY } from "./generated/action-registry.js";
