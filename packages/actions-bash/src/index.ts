export type { BashConfig } from "./bash/bash-action.js";
export { ACTION_REGISTRY } from "./generated/action-registry.js";
export type { PowerShellConfig } from "./powershell/powershell-action.js";
