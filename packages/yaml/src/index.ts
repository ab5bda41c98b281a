export { type DataOptions, type ParsedData, parseData } from "./parse-data.js";
export { type PlaybookOptions, parsePlaybook } from "./parse-playbook.js";
export { decodeText } from "./text/decode.js";
