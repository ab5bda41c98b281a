export { ACTION_REGISTRY } from "./generated/action-registry.js";
export type { WorkspaceOptions } from "./options.js";
export type { RunDiff } from "./reports/diff.js";
export type { Receipt } from "./reports/receipt.js";
export { withSharing } from "./sharing/layer.js";
export { workspaceInterceptors } from "./steps/interceptors.js";
export { withRestore } from "./steps/layer.js";
export { createWorkspace, type GitWorkspace } from "./workspace.js";
export { withWorktrees } from "./worktrees/layer.js";
