export type { Backend, Report } from "./backend.js";
export { toMermaid } from "./graph/mermaid.js";
export { toSvg } from "./graph/svg.js";
export type { Drawable } from "./graph/tree.js";
export { serve } from "./server.js";
