export { toMermaid } from "./graph/mermaid.js";
export { toSvg } from "./graph/svg.js";
export type { Drawable } from "./graph/tree.js";
