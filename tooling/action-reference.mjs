// Writes docs/actions.md from the registry of the built CLI.
import { mkdtempSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { keepCurrent } from "./generated-files.mjs";

/** @type {import("@catalyst/cli")} */
const { createCatalyst } = await import(new URL("../packages/cli/dist/index.js", import.meta.url).href);
const root = mkdtempSync(join(tmpdir(), "catalyst-"));
const actions = Object.entries((await createCatalyst({ root })).actions).sort(([a], [b]) => (a < b ? -1 : 1));
rmdirSync(root);

const oneLine = (text = "") => text.replace(/\s+/g, " ").trim();
/** @type {Record<string, string>} */
const TYPES = { string: "text", array: "list", object: "map", integer: "number" };

/** @type {(schema: import("@catalyst/definition").JSONSchemaObject) => string} */
function typeOf({ type, anyOf, enum: values }) {
  const names =
    values?.map((value) => `\`${value}\``) ??
    anyOf?.map(typeOf) ??
    [type ?? "any"].flat().map((name) => TYPES[name] ?? name);
  return [...new Set(names)].join(", ");
}

/** @type {(entry: [string, import("@catalyst/definition").ActionMetadata]) => string} */
function sectionOf([name, { description, idempotent, readOnly, primaryProperty, configSchema, properties = {} }]) {
  const rows = Object.entries(configSchema?.properties ?? {}).map(([key, property]) => {
    const label = key === primaryProperty ? `**\`${key}\`**` : `\`${key}\``;
    const kind = ["steps", "duration", "code", "condition", "path", "url"].find((one) => one === properties[key]);
    const note = configSchema?.required?.includes(key)
      ? " Required."
      : property.default === undefined
        ? ""
        : ` Default: \`${JSON.stringify(property.default)}\`.`;
    return `| ${label} | ${kind ?? typeOf(property)} | ${(oneLine(property.description) + note).trim().replaceAll("|", "\\|")} |`;
  });
  const table = rows.length > 0 ? `\n\n| Property | Type | Meaning |\n| --- | --- | --- |\n${rows.join("\n")}` : "";
  return `### ${name}\n\n${oneLine(description)}${idempotent || readOnly ? " It is idempotent." : ""}${table}\n`;
}

const page = [
  "# Actions\n",
  "A step names one action. The value of that key fills one property, and any others go beside it:\n",
  "```yaml\n- file-write: notes/today.md\n  content: Nothing new.\n```\n",
  "Written by `pnpm docs:actions`. `catalyst actions <name>` shows the same, for your own actions too. The property in bold is\nthe one that the short form fills. Any step also takes [the common keys](language.md#steps).\n",
  "## Flows\n",
  ...actions.filter(([, { flow }]) => flow).map(sectionOf),
  "## Effects\n",
  ...actions.filter(([, { flow }]) => !flow).map(sectionOf),
];
keepCurrent({ "docs/actions.md": page.join("\n") }, "pnpm docs:actions");
