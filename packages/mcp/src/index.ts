export { serve } from "./server.js";
export type { GuideCall, McpOptions, McpServices } from "./services.js";
