import { type ActionMetadata, type ActionRegistry, ErrorAction, type JSONSchemaObject } from "@catalyst/definition";
import { ALIASES, declares, isOpen } from "../playbook/vocabulary.js";
import { authoredConfig } from "./config-schema.js";
import { flag, list, map, number, ref, text, texts, words } from "./pieces.js";

const DURATION = "Milliseconds, or text such as 90s.";

const policyWord = (): JSONSchemaObject => words(Object.values(ErrorAction));
const policy = (): JSONSchemaObject =>
  map({
    action: { ...policyWord(), description: "What to do once the retries are spent." },
    retryCount: number("How many more times to try."),
    delay: text(`The pause before the first retry. ${DURATION}`),
    backoff: number("What each pause is multiplied by."),
    maxDelay: text(`The longest pause. ${DURATION}`),
    jitter: number("The share of each pause, from 0 to 1, that is taken off at random."),
  });

const stepProperties = (): Record<string, JSONSchemaObject> => ({
  name: text("The step's value becomes a variable of this name."),
  id: text("The older word for name."),
  errorPolicy: {
    description: "What a failure does: a word, or a map from error code, and default, to a policy.",
    anyOf: [policyWord(), { type: "object", additionalProperties: { anyOf: [policyWord(), policy()] } }],
  },
  when: text("The step is skipped unless this holds."),
  dependsOn: texts("The sibling steps that must end first. Without it, all the steps before this one."),
  gates: ref("steps", "Checks that must pass before the step is done."),
  timeout: text(`How long the step may run. ${DURATION}`),
  idempotent: flag("Whether an interrupted attempt may simply run again."),
  secret: flag("Keeps the step's value and output out of every file and message."),
  queue: text("On Temporal, the task queue of this step and of all within it."),
  cwd: text("The working directory of this step and of all within it."),
  budget: ref("budget", "What the agents within this step may spend."),
  env: {
    description: "Environment variables for this step and all within it.",
    type: ["object", "null"],
    additionalProperties: { type: ["string", "number", "boolean", "null"] },
  },
  label: text("What people see for the step or, on a loop, for each round."),
  undoes: flag("With false, a run can be resumed after this step has run in a catch or finally."),
  grace: text(`How long its programs may clean up before they are killed. ${DURATION}`),
  interactive: flag("Gives its programs the terminal."),
  rollback: flag("When it fails, and before each retry, the files go back to how it found them."),
  worktree: {
    description: "Works in a worktree of its own. With merge, its changes come back.",
    enum: [true, false, "merge"],
  },
  pin: flag("On a checkpoint: refuses an approval if the branch or the files have changed."),
  recheck: flag("On a checkpoint: if files changed during the wait, runs the gates again."),
  sandbox: {
    description: "Confines it and all within it. With auto, it goes on where there is no sandbox.",
    anyOf: [
      flag(),
      words(["auto"]),
      map({
        auto: flag("Goes on where there is no sandbox."),
        when: text("Where this does not hold, the key counts as false."),
        network: texts("Hosts that it may reach, such as example.com, *.example.com or 127.0.0.1:8080."),
        write: texts("More paths that it may write."),
        read: texts("Hidden paths that it may read."),
        hide: texts("More paths that it may not read."),
        env: texts("Names of variables that it gets."),
        readOnly: texts("Paths in its folder that it may not change, such as installed dependencies."),
      }),
    ],
  },
  pristine: texts("On a gate: globs of the paths that it sees as they were when the playbook began."),
  since: text("On a gate: pristine and failsBefore go by the files before the step of this name."),
  overlay: text("On a gate: a folder of hidden checks, whose files are added while it runs."),
  failsBefore: texts("On a gate: globs of the new tests, with which it must fail on the files as before its step."),
  checkpoint: flag("Waits for approval after the step."),
  outputs: list(text(), "Files that must exist after the step."),
});

/** The definitions of a step. A step that names no installed action passes, since it may call a function. */
export function stepDefinitions(registry: ActionRegistry): Record<string, JSONSchemaObject> {
  const common = Object.entries(stepProperties());
  const stepKeys = Object.fromEntries(common.map(([key]) => [key, ref(`step.${key}`)]));
  const aliases = [...ALIASES].flatMap(([alias, name]) => (registry[name] ? [[alias, registry[name]] as const] : []));
  const actions = [...Object.entries(registry), ...aliases];
  const names = actions.map(([name]) => name);
  const hints = actions.map(([name, { description }]) => [name, { description }]);
  const naming = { anyOf: [{ enum: names }, {}] };
  const step = {
    type: "object",
    minProperties: 1,
    // Only hints: each of these can also be a property of some other action.
    properties: {
      ...Object.fromEntries(common.map(([key, { description }]) => [key, { description }])),
      action: { description: "The action, in the explicit form.", ...naming },
      config: { description: "The action's config, in the explicit form." },
      type: { description: "The action, in the older form.", ...naming },
      ...Object.fromEntries(hints),
    },
    allOf: names.map((name) => actionRule(name, actions)),
  };
  return {
    step,
    steps: list(ref("step")),
    ...Object.fromEntries(common.map(([key, schema]) => [`step.${key}`, schema])),
    ...Object.fromEntries(
      actions.flatMap(([name, action]) => Object.entries(actionDefinitions(name, action, stepKeys))),
    ),
    anyAction: { type: "object", anyOf: names.map((name) => present(name)).concat({ not: {} }) },
  };
}

type Named = readonly [string, ActionMetadata];

/** That the step has this action's key. `checkpoint: true` is a step's key, not an action's. */
function present(name: string): JSONSchemaObject {
  if (name !== "checkpoint") return { required: [name] };
  return { required: [name], properties: { [name]: { not: { type: ["boolean", "string"], ...flag() } } } };
}

/** Applies an action's definition to the steps that use it, and not to those where its name is another's property. */
function actionRule(name: string, all: Named[]): JSONSchemaObject {
  const owners = all
    .filter(([other, action]) => other !== name && (isOpen(action) || declares(action, name)))
    .flatMap(([other]) => [present(other), named("type", other)]);
  const short = { ...present(name), ...(owners.length > 0 ? { not: { anyOf: owners } } : {}) };
  const byValue = { anyOf: [named("action", name), named("type", name)], not: ref("anyAction") };
  return { if: { anyOf: [short, byValue] }, then: ref(`action.${name}`) };
}

function named(key: string, name: string): JSONSchemaObject {
  return { required: [key], properties: { [key]: { const: name } } };
}

function actionDefinitions(
  name: string,
  action: ActionMetadata,
  stepKeys: Record<string, JSONSchemaObject>,
): Record<string, JSONSchemaObject> {
  const config = authoredConfig(action);
  const closed = config.additionalProperties === false;
  const own = config.properties ?? {};
  const primary = action.primaryProperty === undefined ? undefined : (own[action.primaryProperty] ?? {});
  const whole = {
    ...config,
    properties: {
      ...Object.fromEntries(["cwd", "timeout", "env", "grace", "interactive"].map((key) => [key, ref(`step.${key}`)])),
      ...own,
    },
  };
  const value = ref(`value.${name}`, action.description);
  const siblings = Object.entries(own).map(([key, schema]) => [
    key,
    stepKeys[key] ? { description: schema.description, anyOf: [schema, stepKeys[key]] } : schema,
  ]);
  return {
    [`value.${name}`]: primary
      ? { if: { type: "object" }, then: whole, else: primary }
      : closed
        ? { anyOf: [whole, ref("placeholder"), { type: "null" }] }
        : {},
    [`action.${name}`]: {
      type: "object",
      properties: {
        ...stepKeys,
        action: { const: name },
        type: { enum: [name, ...[...ALIASES].flatMap(([alias, target]) => (target === name ? [alias] : []))] },
        config: value,
        ...Object.fromEntries(siblings),
        [name]: value,
      },
      additionalProperties: !closed,
    },
  };
}
