export { guidedActions, isGuidedGate } from "./actions/registry.js";
