import type { ActionRegistry } from "@catalyst/definition";
import { impliedMap, isNothing, listAt, type MapNode, mapAt, type Node, scalarAt } from "../text/node.js";
import type { Source } from "../text/source.js";
import { FOREIGN_PLAYBOOK_KEYS } from "./foreign-keys.js";
import { inputs } from "./inputs.js";
import { readOutputs } from "./outputs.js";
import { schedule } from "./schedule.js";
import {
  anyMap,
  anything,
  flag,
  listOf,
  readFields,
  record,
  renameKey,
  requireKey,
  text,
  texts,
  wrongShape,
} from "./shape.js";
import { addGates, budget, env, sandbox, stepsShape } from "./steps.js";
import { vocabularyOf } from "./vocabulary.js";

const EXAMPLE = 'A playbook needs a name and steps, as in "name: build" and "steps: [{bash: make}]".';

/** Top-level keys that are for editors, or only hold anchors. */
export const IGNORED_KEY = /^(\$schema$|x-)/;

/** Rewrites the author's tree into one that has the shape of a `Playbook`. */
export function readPlaybook(root: Node, source: Source, actions: ActionRegistry): MapNode {
  const blank = impliedMap(root, { name: scalarAt(root, ""), steps: listAt(root, []) });
  if (root.kind !== "map") {
    if (isNothing(root)) source.report(root, "EmptyPlaybook", "The file is empty.", EXAMPLE);
    else wrongShape(root, "A playbook", "a map", source, EXAMPLE);
    return blank;
  }
  const steps = stepsShape(vocabularyOf(root, actions));
  const fields = {
    name: text,
    id: text,
    description: text,
    owner: text,
    reviewers: record('"reviewers"', { required: texts, optional: texts }),
    triggers: listOf(
      record(
        "A trigger",
        { event: text, action: text, args: anyMap, inputs: anyMap, forks: flag },
        { event: "event: issues" },
      ),
    ),
    schedule,
    inputs,
    outputs: anything,
    secrets: texts,
    locks: texts,
    queue: text,
    budget,
    env,
    envFile: texts,
    defaults: anyMap,
    timeout: anything,
    sandbox,
    steps,
    gates: steps,
    catch: listOf(
      record("A catch block", { code: text, steps }, { code: "code: default", steps: "steps: [{bash: make clean}]" }),
    ),
    finally: steps,
  };
  const authored = mapAt(
    root,
    [...root.entries].filter(([key]) => !IGNORED_KEY.test(key)),
  );
  const playbook = readFields(authored, fields, "A playbook", source, FOREIGN_PLAYBOOK_KEYS);
  renameKey(playbook, "id", "name");
  if (!playbook.entries.has("name"))
    requireKey(root, root.entries.has("id") ? "id" : "name", "A playbook", source, "name: build");
  requireSteps(root, source);
  moveOutputs(playbook, source);
  for (const [key, entry] of blank.entries) if (!playbook.entries.has(key)) playbook.entries.set(key, entry);
  return playbook;
}

function requireSteps(root: MapNode, source: Source): void {
  const entry = root.entries.get("steps");
  if (!entry) requireKey(root, "steps", "A playbook", source, "steps: [{bash: make}]");
  else if (isNothing(entry.value) || (entry.value.kind === "list" && entry.value.items.length === 0)) {
    source.report(entry.key, "EmptySteps", "The playbook has no steps.", 'Add at least one, as in "- bash: make".');
  }
}

function moveOutputs(playbook: MapNode, source: Source): void {
  const outputs = playbook.entries.get("outputs");
  if (!outputs) return;
  const { types, gates } = readOutputs(outputs.value, source);
  if (types.entries.size > 0) playbook.entries.set("outputs", { key: outputs.key, value: types });
  else playbook.entries.delete("outputs");
  addGates(playbook, gates);
}
