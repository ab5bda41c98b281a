// Compiles the schema of `.xe/config.yaml`, so that a project with settings need not load ajv at every start.
import { mkdirSync, writeFileSync } from "node:fs";
import { createJiti } from "jiti";

const jiti = createJiti(import.meta.url);
/** @type {typeof import("../packages/cli/src/compose/settings-schema.js")} */
const { SETTINGS_SCHEMA } = await jiti.import("../packages/cli/src/compose/settings-schema.ts");
/** @type {typeof import("../packages/registry/src/validators.js")} */
const { compileValidators } = await jiti.import("../packages/registry/src/validators.ts");

const { code, names } = compileValidators([SETTINGS_SCHEMA]);
const folder = new URL("../packages/cli/src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL("settings.ts", folder),
  `// @ts-nocheck
import type { ConfigValidator, JSONSchemaObject } from "@catalyst/definition";
${code}
export const validate: ConfigValidator = ${names[0]};
export const schema: JSONSchemaObject = ${JSON.stringify(SETTINGS_SCHEMA)};
`,
);
