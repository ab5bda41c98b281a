export { createPage } from "./page.js";
export { serve } from "./server.js";
export type { PageServices } from "./services.js";
