export { type DataOptions, type ParsedData, parseData } from "./parse-data.js";
export { type PlaybookOptions, parsePlaybook } from "./parse-playbook.js";
export { playbookSchema } from "./schema/playbook-schema.js";
export { decodeText } from "./text/decode.js";
