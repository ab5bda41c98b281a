import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";

const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
// ajv reads `nullable` only beside a type, and GitHub also puts it beside `allOf` and `enum`.
const spec = JSON.parse(readFileSync(file, "utf8"), (_, node) => {
  if (node?.nullable !== true) return node;
  const { nullable, ...rest } = node;
  return { anyOf: [rest, { type: "null" }], mayBeNull: true };
});
const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
ajv.addSchema({ components: { schemas: spec.components.schemas } }, "github");

const resolved = (node) =>
  node?.$ref
    ? resolved(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((outer, key) => outer[key], spec),
      )
    : node;
const validators = new Map();

function problemsOf(schema, value) {
  if (!validators.has(schema))
    validators.set(
      schema,
      ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/components', '"github#/components'))),
    );
  const validate = validators.get(schema);
  return validate(value) ? [] : [ajv.errorsText(validate.errors)];
}

/** Adds the fields that a schema requires and a test has no use for. */
function completed(given, value) {
  const schema = resolved(given);
  if (value === null || (value === undefined && schema.mayBeNull)) return null;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return completed(choices.find((choice) => resolved(choice).type === typeof value) ?? choices[0], value);
  if (schema.allOf) return schema.allOf.reduce((sum, part) => completed(part, sum), value);
  if (schema.type === "array") return (value ?? []).map((item) => completed(schema.items, item));
  if (schema.type !== "object" && !schema.properties)
    return value ?? schema.enum?.[0] ?? { string: "", boolean: false }[schema.type] ?? 0;
  const whole = { ...value };
  for (const [name, inner] of Object.entries(schema.properties ?? {})) {
    if (whole[name] !== undefined || schema.required?.includes(name)) whole[name] = completed(inner, whole[name]);
  }
  // The description requires a few fields that it does not describe.
  for (const name of schema.required ?? []) whole[name] ??= null;
  return whole;
}

/** One operation of GitHub's published description, to hold requests and replies to. */
export function operation(route: string) {
  const [method, path] = route.split(" ");
  const described = spec.paths[path]?.[method.toLowerCase()];
  if (!described) throw new Error(`GitHub has no ${route}`);
  return {
    problemsOfRequest(query, body) {
      const parameters = (described.parameters ?? []).map(resolved);
      const problems = Object.entries(query).flatMap(([name, value]) => {
        const parameter = parameters.find((other) => other.name === name && other.in === "query");
        return parameter && (parameter.schema.enum?.includes(value) ?? true) ? [] : `${name}=${value} is no parameter`;
      });
      const schema = described.requestBody?.content["application/json"].schema;
      const known = JSON.stringify(schema ?? {});
      const strays = Object.keys(body ?? {}).flatMap((name) =>
        known.includes(`"${name}":`) ? [] : `${name} is no field`,
      );
      return [...problems, ...strays, ...(schema && body !== undefined ? problemsOf(schema, body) : [])];
    },
    reply(partial) {
      const status = Object.keys(described.responses).find((code) => code.startsWith("2"));
      const { schema } = resolved(described.responses[status]).content["application/json"];
      const body = JSON.parse(JSON.stringify(completed(schema, partial)));
      return { status: Number(status), body, problems: problemsOf(schema, body) };
    },
  };
}
