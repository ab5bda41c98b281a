import { STEP_KEYS, YIELDING_STEP_KEYS } from "@catalyst/definition";
import { type Entry, type MapNode, type ScalarNode, textAt } from "../text/node.js";
import type { Source } from "../text/source.js";
import { isFlag, text } from "./shape.js";
import { ALIASES, declares, isOpen, type Signature, type Vocabulary } from "./vocabulary.js";

/** What the three forms of a step have in common. */
export interface StepParts {
  action: string;
  /** Where the action is named. */
  named: ScalarNode;
  /** The value of the action's key, or of `config`. */
  main: Entry | undefined;
  siblings: Map<string, Entry>;
}

export function isStepKey(key: string): key is (typeof STEP_KEYS)[number] {
  return (STEP_KEYS as readonly string[]).includes(key);
}

/** Whether a key is the step's own only where no action, function or config has that name. */
export function yields(key: string): boolean {
  return (YIELDING_STEP_KEYS as readonly string[]).includes(key);
}

/** Finds the action in a step of the short, the explicit or the older form. */
export function splitStep(step: MapNode, vocabulary: Vocabulary, source: Source): StepParts | undefined {
  const keys = [...step.entries]
    .filter(([key, { value }]) => !isStepKey(key) && !(key === "checkpoint" && isFlag(value)))
    .map(([key]) => key);
  const first = keys.find((key) => key !== "id" && key !== "outputs" && key !== "config" && !yields(key));
  // Text under `return`, after a key that names no action, is that unknown action's config and not a step's end.
  const isConfig = (key: string): boolean => key === "return" && key !== first && textAt(step, key) !== undefined;
  const actions = keys.filter((key) => vocabulary.has(key) && !(isConfig(key) && !vocabulary.has(first ?? "")));
  const type = textAt(step, "type") ?? "";
  const typed = vocabulary.get(type);
  if (typed && actions.every((key) => canonical(key) === canonical(type) || declares(typed, key))) {
    return byValue(step, "type", source);
  }
  if (actions.length > 0) return byKey(step, choose(step, actions, vocabulary, source), actions, vocabulary);
  if (vocabulary.has(textAt(step, "action") ?? "") || (keys.includes("action") && keys.includes("config"))) {
    return byValue(step, "action", source);
  }
  // The action is unknown, which the engine reports. It is most likely the first key.
  if (first === "action" || first === "type") return byValue(step, first, source);
  if (first !== undefined) return byKey(step, first, [], vocabulary);
  const guidance = 'Give it one, as in "bash: make" or "checkpoint: Ready to go on?".';
  source.report(step, "MissingAction", "This step has no action.", guidance);
  return undefined;
}

function canonical(name: string): string {
  return ALIASES.get(name) ?? name;
}

/** One action's name can be another's property, as `return` is of `ai-prompt`. */
function choose(step: MapNode, actions: string[], vocabulary: Vocabulary, source: Source): string {
  const signature = (name: string): Signature => vocabulary.get(name) as Signature;
  const owner = actions.find((name) => actions.every((other) => other === name || declares(signature(name), other)));
  const first = actions[0] as string;
  for (const other of owner ? [] : actions) {
    if (!isRival(other, first, signature(first))) continue;
    source.report(
      (step.entries.get(other) as Entry).key,
      "MultipleActions",
      `This step has two actions, "${first}" and "${other}".`,
      `Put "- " before "${other}" to make it a step of its own.${other === "if" ? ' For a condition on this one, write "when".' : ""}`,
    );
  }
  return owner ?? first;
}

function isRival(key: string, action: string, signature: Signature): boolean {
  return key !== action && !isOpen(signature) && !declares(signature, key);
}

function byKey(step: MapNode, key: string, actions: string[], vocabulary: Vocabulary): StepParts {
  const main = step.entries.get(key) as Entry;
  const siblings = new Map(step.entries);
  siblings.delete(key);
  for (const other of actions) if (isRival(other, key, vocabulary.get(key) ?? {})) siblings.delete(other);
  return { action: canonical(key), named: main.key, main, siblings };
}

function byValue(step: MapNode, key: "action" | "type", source: Source): StepParts | undefined {
  const named = text((step.entries.get(key) as Entry).value, `"${key}"`, source) as ScalarNode | undefined;
  if (!named) return undefined;
  const action = canonical(named.text);
  const siblings = new Map(step.entries);
  siblings.delete(key);
  const mainKey = ["config", action, named.text].find((name) => siblings.has(name)) ?? "config";
  const main = siblings.get(mainKey);
  siblings.delete(mainKey);
  return { action, named, main, siblings };
}
