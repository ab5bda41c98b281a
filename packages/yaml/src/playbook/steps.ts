import type { STEP_KEYS, YIELDING_STEP_KEYS } from "@catalyst/definition";
import {
  type Entry,
  impliedMap,
  isNothing,
  type ListNode,
  listAt,
  type MapNode,
  mapAt,
  type Node,
  scalarAt,
  textAt,
} from "../text/node.js";
import type { Source } from "../text/source.js";
import { readConfig } from "./config.js";
import { fileGate } from "./outputs.js";
import {
  anyMap,
  anything,
  asFlag,
  flag,
  isFlag,
  listOf,
  readFields,
  record,
  type Shape,
  scalar,
  text,
  texts,
  wrongShape,
} from "./shape.js";
import { isStepKey, type StepParts, splitStep, yields } from "./step-form.js";
import { declares, isClosed, isOpen, type Signature, type Vocabulary } from "./vocabulary.js";

const EXAMPLE = 'Write a step as in "- bash: make".';

export const budget: Shape = record("A budget", { usd: scalar, tokens: scalar });

const rules = record('"sandbox"', {
  auto: flag,
  when: scalar,
  network: texts,
  write: texts,
  read: texts,
  hide: texts,
  env: texts,
  readOnly: texts,
});

export const sandbox: Shape = (node, what, source) => {
  if (node.kind === "map") return rules(node, what, source);
  if (isFlag(asFlag(node))) return asFlag(node);
  if (node.kind === "scalar" && String(node.value).toLowerCase() === "auto") return { ...node, value: "auto" };
  return wrongShape(node, what, "true, false, auto or a map", source);
};

/** A variable is text, so `1.30` and `007` keep their zeros. */
export const env: Shape = (node, what, source) => {
  if (node.kind !== "map") return anyMap(node, what, source);
  const map = mapAt(node);
  for (const [name, { key, value }] of node.entries) {
    const read = isNothing(value) ? value : text(value, `The variable "${name}"`, source);
    if (read) map.entries.set(name, { key, value: read });
  }
  return map;
};

/** The shape of a list of steps, at any depth. */
export function stepsShape(vocabulary: Vocabulary): Shape {
  const steps: Shape = (node, what, source) => {
    if (!isNothing(node)) return listOf(step)(node, what, source);
    source.report(node, "EmptySteps", `${what} has no steps.`, EXAMPLE);
    return undefined;
  };
  const fields = {
    name: text,
    errorPolicy: anything,
    when: scalar,
    dependsOn: texts,
    gates: steps,
    timeout: anything,
    idempotent: flag,
    secret: flag,
    cwd: text,
    queue: text,
    budget,
    env,
    label: text,
    undoes: flag,
    grace: anything,
    interactive: flag,
    rollback: flag,
    worktree: scalar,
    pin: flag,
    recheck: flag,
    sandbox,
    pristine: texts,
    since: text,
    overlay: text,
    failsBefore: texts,
  } satisfies Record<(typeof STEP_KEYS | typeof YIELDING_STEP_KEYS)[number], Shape>;

  const step: Shape = (node, _what, source) => {
    if (isNothing(node) || (node.kind === "map" && node.entries.size === 0)) {
      source.report(node, "EmptyStep", "This step is empty.", `Remove it, or give it an action. ${EXAMPLE}`);
      return undefined;
    }
    if (node.kind !== "map") return wrongShape(node, "A step", "a map", source, EXAMPLE);
    const parts = splitStep(node, vocabulary, source);
    if (!parts) return undefined;
    const signature = vocabulary.get(parts.action) ?? {};
    const { config, own, older } = sortKeys(parts, signature, source);
    const { named, action } = parts;
    hintAtBareTilde(own.get("cwd")?.value, source);
    const read = mapAt(node, [
      ["action", { key: named, value: { ...named, value: action } }],
      ["config", { key: named, value: readConfig(config, signature, steps, source) }],
      ...readFields(mapAt(node, own), fields, "A step", source).entries,
    ]);
    addGates(read, olderGates(older, textAt(read, "name") ?? action, source));
    return read;
  };
  return steps;
}

function hintAtBareTilde(cwd: Node | undefined, source: Source): void {
  if (!cwd || !isNothing(cwd) || source.text.slice(cwd.start, cwd.end) !== "~") return;
  const message = "A bare ~ is YAML's null, so the working directory stays as it is.";
  source.report(cwd, "BareTilde", message, 'For the home folder, write "~" in quotes.', { hint: true });
}

export function addGates(owner: MapNode, gates: Node[]): void {
  const [first] = gates;
  if (!first) return;
  const { key, value } = owner.entries.get("gates") ?? { key: scalarAt(first, "gates"), value: listAt(first, []) };
  owner.entries.set("gates", { key, value: listAt(value, [...(value as ListNode).items, ...gates]) });
}

type Entries = Map<string, Entry>;

/** Sorts a step's keys into its action's config, its own keys, and those of the older form that become gates. */
function sortKeys(
  parts: StepParts,
  signature: Signature,
  source: Source,
): { config: Node; own: Entries; older: Entries } {
  const { main, named } = parts;
  const { primaryProperty, configSchema } = signature;
  const given = main && !isNothing(main.value) ? main : undefined;
  const config = mapAt(named, given?.value.kind === "map" ? given.value.entries : []);
  const whole = given?.value.kind === "map" || primaryProperty ? undefined : given;
  if (given && given.value.kind !== "map" && primaryProperty) config.entries.set(primaryProperty, given);
  const own: Entries = new Map();
  const older: Entries = new Map();

  // Inside a map config, these still mean the step's unless the action has its own.
  for (const key of configSchema?.additionalProperties === false
    ? ["cwd", "timeout", "env", "grace", "interactive"]
    : []) {
    const entry = config.entries.get(key);
    if (entry && !declares(signature, key) && config.entries.delete(key)) own.set(key, entry);
  }
  for (const [key, entry] of parts.siblings) {
    const needed = (key === primaryProperty || configSchema?.required?.includes(key)) && !config.entries.has(key);
    const declared = declares(signature, key);
    if (needed || (key === "timeout" && declared && !signature.positional)) config.entries.set(key, entry);
    else if (isStepKey(key)) own.set(key, entry);
    else if (declared) config.entries.set(key, entry);
    else if (yields(key) && isClosed(signature)) own.set(key, entry);
    else if (key === "id") own.set("name", own.get("name") ?? entry);
    else if (key === "checkpoint" ? isFlag(entry.value) : key === "outputs" && entry.value.kind === "list")
      older.set(key, entry);
    else config.entries.set(key, entry);
  }

  const [extra] = config.entries.values();
  if (!whole) return { config, own, older };
  if (extra && isOpen(signature)) return { config: mapAt(named, [["value", whole], ...config.entries]), own, older };
  if (extra) {
    const message = `"${extra.key.text}" cannot be added to a config that is not a map.`;
    source.report(extra.key, "UnknownKey", message, `Remove it, or give "${parts.action}" a map.`);
  }
  return { config: whole.value, own, older };
}

function olderGates(older: Entries, name: string, source: Source): Node[] {
  const files = (older.get("outputs")?.value as ListNode | undefined)?.items ?? [];
  const gates = files.flatMap((file) => fileGate(file, source));
  const checkpoint = older.get("checkpoint");
  const wanted = checkpoint && asFlag(checkpoint.value);
  if (!checkpoint || wanted?.kind !== "scalar" || wanted.value !== true) return gates;
  const at = (value: string): Node => scalarAt(checkpoint.key, value);
  const config = impliedMap(checkpoint.key, { message: at(`Step "${name}" is done. Approve it to go on.`) });
  return [...gates, impliedMap(checkpoint.key, { action: at("checkpoint"), name: at("checkpoint"), config })];
}
