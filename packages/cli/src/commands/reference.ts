import { type ActionMetadata, CatalystError, type JSONSchemaObject } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import { describePlaybooks, type ListedPlaybook } from "@catalyst/project";
import { playbookSchema } from "@catalyst/yaml";
import { createCatalyst } from "../compose/catalyst.js";
import { firstLine, formatTable, indent } from "../terminal/format.js";
import { stdout } from "../terminal/io.js";

export async function list({ json }: { json?: boolean }): Promise<number> {
  const playbooks = await describePlaybooks((await createCatalyst()).loader);
  if (json) stdout.json({ playbooks });
  else if (playbooks.length === 0)
    stdout.line('There are no playbooks in .xe/playbooks/. Make one with "catalyst init".');
  else {
    const about = ({ name, description, readable }: ListedPlaybook): string =>
      readable ? firstLine(description, 100) : stdout.colors.red(`Has mistakes: see "catalyst validate ${name}".`);
    stdout.line(formatTable(playbooks.map((playbook) => [playbook.name, about(playbook)])));
  }
  return 0;
}

export async function schema({ config }: { config?: boolean }): Promise<number> {
  stdout.json(
    config ? (await import("../generated/settings.js")).schema : playbookSchema((await createCatalyst()).actions),
  );
  return 0;
}

export async function actions(name: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const registry = (await createCatalyst()).actions;
  const entries = Object.entries(registry).sort(([a], [b]) => (a < b ? -1 : 1));
  if (name === undefined) {
    if (json) stdout.json({ actions: entries.map(([key, action]) => jsonOf(key, action)) });
    else
      stdout.line(
        formatTable(
          entries.map(([key, { description = "" }]) => [
            key,
            firstLine(sentences(description).split(/(?<=\.) /)[0], 100),
          ]),
        ),
      );
    return 0;
  }
  const action = registry[name];
  if (!action)
    throw new CatalystError(
      `There is no action "${name}".`,
      "UnknownAction",
      didYouMean(name, Object.keys(registry), 'See "catalyst actions".'),
    );
  if (json) stdout.json(jsonOf(name, action));
  else stdout.line(pageOf(name, action));
  return 0;
}

function jsonOf(
  name: string,
  { load: _load, validate: _validate, hasCheck: _check, flow, ...metadata }: ActionMetadata,
): unknown {
  return { name, kind: flow ? "flow" : "effect", ...metadata };
}

function pageOf(
  name: string,
  { description, flow, idempotent, readOnly, primaryProperty, configSchema, dependencies }: ActionMetadata,
): string {
  const { colors } = stdout;
  const rows = Object.entries(configSchema?.properties ?? {}).map(([key, property]) => [
    key,
    typeOf(property),
    configSchema?.required?.includes(key)
      ? "required"
      : property.default === undefined
        ? ""
        : `default: ${JSON.stringify(property.default)}`,
    sentences(property.description),
  ]);
  const needs = [...(dependencies?.cli ?? []), ...(dependencies?.env?.filter(({ required = true }) => required) ?? [])];
  return [
    `${colors.bold(name)} ${colors.dim(`(${flow ? "flow" : idempotent || readOnly ? "effect, safe to repeat" : "effect"})`)}`,
    sentences(description),
    primaryProperty && `Short form:\n  - ${name}: <${primaryProperty}>`,
    rows.length > 0 && `Config:\n${indent(formatTable(rows))}`,
    needs.length > 0 && `Needs: ${needs.map((need) => need.name).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function typeOf({ type, anyOf, enum: values }: JSONSchemaObject): string {
  return values?.join(" | ") ?? anyOf?.map(typeOf).join(" | ") ?? [type ?? "any"].flat().join(" | ");
}

function sentences(text = ""): string {
  return text.replace(/\s+/g, " ").trim();
}
