export { createNodeHost, type NodeHostOptions } from "./node-host.js";
export { killAllProcesses } from "./process/spawn.js";
