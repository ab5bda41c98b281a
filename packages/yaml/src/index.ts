export { type PlaybookOptions, parsePlaybook } from "./parse-playbook.js";
export { playbookSchema } from "./schema/playbook-schema.js";
