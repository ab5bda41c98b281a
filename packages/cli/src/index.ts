export { type Catalyst, type CatalystOptions, createCatalyst } from "./catalyst.js";
export { type AccessRule, executeIfAllowed } from "./trigger/permission.js";
export { createWorkbench } from "./wiring/workbench.js";
