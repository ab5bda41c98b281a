export { aroundApproval } from "./approval.js";
export { checkKeys } from "./check.js";
export { lendSnapshots } from "./lend.js";
export { restoreFirst } from "./restore.js";
export { applyRounds, roundInWorktree } from "./rounds.js";
export { aroundPlaybook, aroundStep } from "./snapshot.js";
export { stepInWorktree } from "./worktree.js";
