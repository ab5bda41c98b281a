export { parseDuration } from "./duration.js";
export { messageOf } from "./error.js";
export { type MarkedScript, markScript, rawWarnings, type Slot } from "./marked-script.js";
export { didYouMean, nearest } from "./nearest.js";
export { kebabCase, shellWord, textFromBytes } from "./text.js";
export { isRecord, isUnusable } from "./value.js";
