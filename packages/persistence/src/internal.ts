export { inTurn } from "./locks/in-turn.js";
export { logFilesOf, logsOf, stepsUnder } from "./logs.js";
export { DEFAULT_PRUNE_DAYS } from "./settings-schema.js";
