// The command line keeps worktrees and shared runs with these.
export { checkOut } from "./check-out.js";
export { type Diff, diffSince } from "./diff.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
export { Git } from "./git.js";
export { workingTree } from "./scratch-index.js";
