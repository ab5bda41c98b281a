export { mendFoldersOf } from "./aftermath.js";
export { beginPlaybook, beginStep, canSnapshot } from "./baselines.js";
export { checkGate } from "./check.js";
export { aroundGate } from "./gate.js";
