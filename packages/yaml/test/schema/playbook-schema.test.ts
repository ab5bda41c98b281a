import { readFileSync } from "node:fs";
import { ACTION_REGISTRY as files } from "@catalyst/actions-file";
import { ACTION_REGISTRY as http } from "@catalyst/actions-http";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { playbookSchema } from "../../src/index.js";
import { parseData } from "../../src/internal.js";
import { actions, hasShared, shared, withSteps } from "../actions.js";
import { STEP_FORMS, TOP_FORMS } from "../forms.js";

const registry = { ...actions, ...files, ...http };
const schema = playbookSchema(registry);
const validate = new Ajv({ strictTypes: false }).compile(schema);
const errorsOf = (text) => (validate(parseData(text).value) ? [] : validate.errors);

test.each(STEP_FORMS)("an editor accepts the step %s", (step) => {
  expect(errorsOf(withSteps(`- ${step}`))).toEqual([]);
});

test.each(TOP_FORMS)("an editor accepts the top level %j", (keys) => {
  expect(errorsOf(`id: p\nsteps: [{my-function: [1]}]\n${keys}`)).toEqual([]);
});

test.each([
  "- {bash: a, strcit: true}",
  "- {bash: {code: a, strcit: true}}",
  "- {bash: [a]}",
  "- {action: bash, config: {strict: 3}}",
  "- {type: file-list, path: ., relativeTo: home}",
  "- {http-get: u, retries: -1}",
  "- {bash: a, errorPolicy: Carry-on}",
  "- {bash: a, display: b}",
  "- {try: [{if: x, then: [{bash: a, typo: 1}]}]}",
  "- {function: f, inputs: [{strnig: s}], steps: []}",
  "- bash: a\nstpes: []",
  "  []",
])("an editor marks %j", (steps) => {
  expect(errorsOf(withSteps(steps))).not.toEqual([]);
});

test("every action and property is described", () => {
  for (const [name, { description }] of Object.entries(registry)) {
    expect(schema.definitions.step.properties[name].description).toBe(description);
  }
  expect(schema.definitions["action.file-write"].properties.frontMatter.description).toMatch(/Markdown/);
});

const corpus = [
  "kitchen-sink",
  "deploy",
  "update-pull-request",
  "loader/edge-cases",
  "loader/valid-complete",
  "loader/valid-minimal",
];

test.skipIf(!hasShared).each(corpus)("an editor accepts %s", (name) => {
  expect(errorsOf(readFileSync(`${shared}corpus/catalyst/${name}.yaml`))).toEqual([]);
});
