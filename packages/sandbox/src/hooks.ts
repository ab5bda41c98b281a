export { availabilityOn } from "./backends/choose.js";
export { check } from "./check.js";
export { aroundPlaybook, aroundStep } from "./declare.js";
export { aroundEffect } from "./effect.js";
