export { createNodeHost, type NodeHostOptions } from "./node-host.js";
export { killAllProcesses, passOnInterrupt } from "./process/spawn.js";
export { limitGrace } from "./process/stop.js";
