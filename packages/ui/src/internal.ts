export type { Backend } from "./backend.js";
export { serve } from "./server.js";
