export { guidedActions } from "./actions/registry.js";
