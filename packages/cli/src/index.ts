export { type AccessRule, executeIfAllowed } from "@catalyst/triggers";
export { type Catalyst, type CatalystOptions, createCatalyst } from "./compose/catalyst.js";
export type { TemporalOptions } from "./compose/temporal-options.js";
export { createWorkbench } from "./compose/workbench.js";
