export type { WorkspaceOptions } from "./options.js";
export { withSharing } from "./sharing/layer.js";
export { createWorkspace, type GitWorkspace } from "./workspace.js";
export { withWorktrees } from "./worktrees/layer.js";
