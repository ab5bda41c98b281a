export { type AtomicFiles, atomicFiles, type FileSystem, type Paths } from "./atomic-files.js";
export { parseDuration } from "./duration.js";
export { parseEnvFile } from "./env-file.js";
export { messageOf } from "./error.js";
export { type MarkedScript, markScript, rawWarnings, type Slot } from "./marked-script.js";
export { didYouMean, nearest } from "./nearest.js";
export { type DecodeOptions, kebabCase, pathInProject, shellWord, textFromBytes } from "./text.js";
export { traitsOf } from "./traits.js";
export { isRecord, isUnusable } from "./value.js";
