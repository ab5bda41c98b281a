import type { ActionRegistry, JSONSchemaObject } from "@catalyst/definition";
import { INPUT_TRANSFORMS } from "@catalyst/definition";
import { IGNORED_KEY } from "../playbook/playbook.js";
import { RULE_TYPES } from "../playbook/rules.js";
import { OVERLAPS } from "../playbook/schedule.js";
import { WRITTEN_TYPES } from "../playbook/vocabulary.js";
import { flag, list, map, number, ref, text, texts, words } from "./pieces.js";
import { stepDefinitions } from "./step-schema.js";

function topLevel(): Record<string, JSONSchemaObject> {
  const output = { type: text("The output's type."), description: text("What it holds.") };

  const trigger = map(
    {
      event: text("A GitHub event, such as issues, or webhook."),
      action: text("The event's action, such as opened."),
      args: { description: "Filters on the event.", type: ["object", "null"] },
      inputs: { description: "Inputs to take from the event.", type: ["object", "null"] },
      forks: flag("Lets it start for a pull request from a fork."),
    },
    ["event"],
  );

  return {
    name: text("The playbook's name."),
    id: text("The older word for name."),
    description: text("What it does."),
    owner: text("The role that is responsible for it."),
    reviewers: {
      ...map({ required: texts("Roles that must review."), optional: texts("Roles that may review.") }),
      description: "Who reviews its results.",
      type: ["object", "null"],
    },
    triggers: list(trigger, "The events that start it."),
    schedule: {
      ...map(
        {
          cron: text("Five fields, or six with the seconds in front."),
          timezone: text("An IANA name, such as Europe/Berlin. By default the server's."),
          inputs: { description: "The inputs of each run.", type: ["object", "null"] },
          overlap: words(OVERLAPS, "What becomes of a time at which the last run is still unfinished."),
          catchUp: flag("Runs the last time that was missed while no server ran, once."),
        },
        ["cron"],
      ),
      description: "When catalyst serve starts it: a cron pattern, or a map.",
      type: ["string", "object", "null"],
    },
    inputs: ref("inputs", "The values that a run is given."),
    outputs: {
      description: "A map from each output's name to its type, or a list of files that must exist at the end.",
      type: ["object", "array", "null"],
      additionalProperties: { anyOf: [text(), map(output, ["type"])] },
      items: { anyOf: [text(), map({ name: text("The output's name."), ...output }, ["name", "type"])] },
    },
    secrets: texts("Environment variables that steps read as {{NAME}}, and that are never written anywhere."),
    queue: text("On Temporal, the task queue of its effects."),
    locks: texts("Resources that only one run may hold at a time."),
    budget: ref("budget", "What its agents, and those of its children, may spend."),
    env: ref("step.env", "Environment variables for all its steps."),
    envFile: texts("Files of more variables, such as .env. They also give secrets."),
    defaults: {
      description: "By an action's name: config and step keys for each of its steps.",
      type: ["object", "null"],
      additionalProperties: { type: "object" },
    },
    timeout: ref("step.timeout", "How long its steps and gates may run."),
    sandbox: ref("step.sandbox", "Confines all its steps."),
    steps: { description: "What it does, in order.", type: "array", minItems: 1, items: ref("step") },
    gates: ref("steps", "Checks that must pass after the last step."),
    catch: list(
      map({ code: text("The error code to handle, or default for any."), steps: ref("steps") }, ["code", "steps"]),
      "Handlers for an error that nothing else handled.",
    ),
    finally: ref("steps", "Steps that run at the end, whatever happened."),
  };
}

function inputSchema(): JSONSchemaObject {
  const rule = map({
    type: words(RULE_TYPES, "The kind of rule. Its other keys imply it."),
    regex: text("A regular expression that the text must match."),
    pattern: text("The same as regex."),
    minLength: number("The fewest characters."),
    maxLength: number("The most characters."),
    min: number("The lowest number."),
    max: number("The highest number."),
    script: text("An expression over value that gives true or false."),
    code: text("Replaces the error's code."),
    message: text("Replaces the error's message."),
  });

  return map({
    ...Object.fromEntries(WRITTEN_TYPES.map((type) => [type, text(`The name of an input of type ${type}.`)])),
    name: text("The input's name."),
    type: words([...WRITTEN_TYPES, "enum"], "Its type. A string by default."),
    description: text("What it is for."),
    required: flag("Whether a run must be given it."),
    default: { description: "Its value when none is given." },
    allowed: list({}, "The only values that it may have."),
    values: list({}, "The values of an enum."),
    validation: { description: "Rules that its value must meet.", anyOf: [list(rule), rule] },
    transform: words(INPUT_TRANSFORMS, "Rewrites the text before it is validated."),
    secret: flag("Keeps the value out of every file and message."),
  });
}

/** A JSON Schema (draft 7) with which an editor completes and checks playbooks that use these actions. */
export function playbookSchema(actions: ActionRegistry): JSONSchemaObject {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Catalyst playbook",
    ...map(topLevel(), ["steps"]),
    patternProperties: { [IGNORED_KEY.source]: {} },
    anyOf: [{ required: ["name"] }, { required: ["id"] }],
    definitions: {
      placeholder: { type: "string", pattern: "\\{\\{" },
      inputs: list(inputSchema()),
      budget: { ...map({ usd: text("US dollars."), tokens: text("Tokens, in and out.") }), type: ["object", "null"] },
      ...stepDefinitions(actions),
    },
  };
  // Drops the keywords that were left undefined, and shares no part with the next call.
  return JSON.parse(JSON.stringify(schema)) as JSONSchemaObject;
}
