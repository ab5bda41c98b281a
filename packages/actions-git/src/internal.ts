export { checkOut } from "./check-out.js";
export { diffSince } from "./diff.js";
export { Git } from "./git.js";
export { workingTree } from "./scratch-index.js";
