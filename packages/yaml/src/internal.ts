export { type ParsedData, parseData } from "./parse-data.js";
export { decodeText } from "./text/decode.js";
