import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { CORPUS } from "@catalyst/test-support";
import { expect } from "vitest";
import { parsePlaybook } from "../src/index.js";

export const shared = `${dirname(CORPUS)}/`;
export const hasShared = existsSync(`${shared}corpus/catalyst`);

const [text, any, list] = [{ type: "string" }, {}, { type: "array" }];
const duration = { type: ["number", "string"] };

function action(primaryProperty, properties, kinds = {}, required = [primaryProperty]) {
  const configSchema = { type: "object", properties, required, additionalProperties: false };
  return { description: `Takes ${primaryProperty}.`, primaryProperty, properties: kinds, configSchema };
}

const handler = { type: "object", properties: { code: text, steps: list }, additionalProperties: false };
const env = { type: "object", additionalProperties: { type: ["string", "number", "boolean"] } };

/** A small registry, shaped like a generated one. */
export const actions = {
  bash: action("code", { code: text, env, strict: { type: "boolean" }, timeout: duration }, { code: "code" }),
  display: action("message", { message: text }),
  "log-info": action("message", { message: text, source: text, action: text, data: any }),
  "file-exists": action("path", { path: text }, { path: "path" }),
  "ai-prompt": action("prompt", {
    prompt: text,
    return: text,
    provider: text,
    role: text,
    context: any,
    maxTokens: any,
    inactivityTimeout: any,
  }),
  markdown: action("path", { path: text, inputs: { type: "object" } }),
  var: action("name", { name: text, value: any }),
  if: action("condition", { condition: any, then: list, else: list }, { then: "steps", else: "steps" }),
  "for-each": action("item", { item: text, index: text, in: any, steps: list }, { steps: "steps" }, ["in", "steps"]),
  try: action(
    "steps",
    { steps: list, catch: { type: "array", items: handler }, finally: list },
    { steps: "steps", "catch.*.steps": "steps", finally: "steps" },
  ),
  function: {
    ...action("name", { name: text, inputs: list, steps: list }, { steps: "steps" }),
    does: { defines: { name: "name", inputs: "inputs" } },
  },
  playbook: {
    ...action("name", { name: text, inputs: { type: "object" } }),
    flow: true,
    does: { calls: { playbook: "name", inputs: "inputs" } },
  },
  checkpoint: action(
    "message",
    {
      message: text,
      timeout: duration,
      options: list,
      default: any,
      multiSelect: any,
      context: text,
      header: text,
      headerColor: text,
    },
    {},
    [],
  ),
  return: { flow: true, configSchema: {} },
};

export function load(source, options = {}) {
  return parsePlaybook(source, { actions, ...options });
}

/** The playbook of a text that must have no mistakes. */
export function clean(source, options = {}) {
  const { playbook, diagnostics } = load(source, options);
  expect(diagnostics).toEqual([]);
  return playbook;
}

export function withSteps(steps) {
  return `name: p\nsteps:\n${steps}\n`;
}

export function marked({ excerpt, column, length }) {
  return excerpt.slice(column - 1, column - 1 + length);
}
