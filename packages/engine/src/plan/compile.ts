import type {
  ActionRegistry,
  Address,
  BlockTraits,
  FlowDeeds,
  InputParameter,
  LoadedPlaybook,
  Playbook,
  PlaybookStep,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { CATCH_BLOCK, declaredAt, FINALLY_BLOCK, propertyOf } from "./blocks.js";
import { mergeConfig, withDefaults } from "./defaults.js";
import { hashOf } from "./hash.js";
import { kindsOf, visitConfig, withValueAt } from "./kinds.js";
import { matchSteps } from "./match.js";
import { type Block, blocksOf, GATES, OUTPUTS, type Plan, type PlanStep } from "./plan.js";

interface Lineage {
  /** The plan that this one is an edit of. Its steps hand their keys on. */
  previous?: Plan;
  /** What `Plan.keys` was when the playbook was recorded. */
  keys?: Record<string, string>;
}

const BLOCK_KEYS = new Set(["catch", "finally", GATES, OUTPUTS]);

/** Gives every step its key and site, and lifts nested steps out of configs. Mistakes are left for the check. */
export function compile(loaded: LoadedPlaybook, actions: ActionRegistry, lineage: Lineage = {}): Plan {
  const plan = compileWith(loaded, actions, lineage);
  // Only now are the playbook's functions known, and so the actions that yield their names to them.
  const taken = [...plan.functions.keys()].filter((name) => actions[name]?.yields);
  if (taken.length === 0) return plan;
  const others = Object.entries(actions).filter(([name]) => !taken.includes(name));
  return compileWith(loaded, Object.assign(Object.create(null), Object.fromEntries(others)), lineage);
}

function compileWith({ playbook, file, locate }: LoadedPlaybook, actions: ActionRegistry, lineage: Lineage): Plan {
  const { previous } = lineage;
  const authored: Partial<Playbook> = playbook;
  const sites: Plan["sites"] = new Map();
  const functions: Plan["functions"] = new Map();
  const keys: Plan["keys"] = {};

  function compileBlock(list: unknown, slot: string, address: Address, owner?: PlanStep, old?: Block): Block {
    const block: Block = { steps: [], length: 0, slot, graph: false, owner };
    const drafts = (Array.isArray(list) ? list : []).map((source, index) =>
      draftStep(source, { actions, defaults: authored.defaults }, { block, index, address: [...address, index] }),
    );
    const olds = old
      ? matchSteps(
          old.steps,
          drafts.map(({ step }) => step),
        )
      : [];
    const counts = new Map<string, number>();
    // A key that a removed step had is never given to a new one, which would inherit its record.
    const taken = new Set(old?.steps.map(({ key }) => key));

    for (const [index, { step, lists }] of drafts.entries()) {
      const natural = numbered(step.key, counts);
      let key = lineage.keys?.[step.address.join(".")] ?? olds[index]?.key;
      if (key === undefined) for (key = natural; taken.has(key); ) key = `${key}-new`;
      if (key !== natural) keys[step.address.join(".")] = key;
      taken.add(key);
      step.key = key;
      step.site = `${owner ? `${owner.site}/` : ""}${slot === "steps" ? "" : `${slot}:`}${key}`;
      sites.set(step.site, step);

      const oldBlocks = olds[index] ? blocksOf(olds[index]) : [];
      const inner = (steps: unknown, name: string, at: Address): Block =>
        compileBlock(
          steps,
          name,
          [...step.address, ...at],
          step,
          oldBlocks.find(({ slot }) => slot === name),
        );
      step.nested = lists.map(({ at, steps }) => ({
        at,
        block: withTraits(inner(steps, at.join("."), ["config", ...at]), step.action && declaredAt(step.action, at)),
      }));
      if (step.source.gates?.length) step.gates = inner(step.source.gates, GATES, ["gates"]);
      if (step.action?.does?.defines) define(step, step.action.does.defines);
      block.graph ||= step.source.dependsOn !== undefined;
      block.steps.push(step);
    }
    return Object.assign(block, { length: drafts.length });
  }

  function define(definition: PlanStep, properties: NonNullable<FlowDeeds["defines"]>): void {
    const name = propertyOf(definition, properties.name);
    const inputs = propertyOf(definition, properties.inputs);
    const steps = definition.nested[0]?.block;
    if (typeof name !== "string" || !steps || functions.has(name)) return;
    const declared = Array.isArray(inputs) ? (inputs.filter(isRecord) as unknown as InputParameter[]) : [];
    functions.set(name, { definition, steps, inputs: declared });
  }

  const top = (list: unknown, address: Address, old: Block | undefined): Block =>
    compileBlock(list, address.join("."), address, undefined, old);
  return {
    playbook,
    file,
    locate,
    functions,
    sites,
    keys,
    steps: top(authored.steps, ["steps"], previous?.steps),
    gates: authored.gates?.length ? top(authored.gates, [GATES], previous?.gates) : undefined,
    catch: (authored.catch ?? []).map(({ code, steps }, index) => ({
      code,
      steps: withTraits(top(steps, ["catch", index, "steps"], previous?.catch[index]?.steps), CATCH_BLOCK),
    })),
    finally: authored.finally?.length
      ? withTraits(top(authored.finally, ["finally"], previous?.finally), FINALLY_BLOCK)
      : undefined,
  };
}

function withTraits(block: Block, traits: BlockTraits | undefined): Block {
  block.traits = traits;
  return block;
}

/** A step with its natural key, and the lists of steps that its config held. */
function draftStep(
  given: unknown,
  { actions, defaults }: { actions: ActionRegistry; defaults: Playbook["defaults"] },
  { block, index, address }: Pick<PlanStep, "block" | "index" | "address">,
): { step: PlanStep; lists: { at: Address; steps: unknown[] }[] } {
  const own = (isRecord(given) ? given : {}) as unknown as PlaybookStep;
  const action = actions[own.action];
  let config: unknown = own.config ?? undefined;
  if (action?.primaryProperty && !isRecord(config)) {
    config = config === undefined ? {} : { [action.primaryProperty]: config };
  }
  if (config === undefined && action?.configSchema?.type === "object") config = {};
  const filled = withDefaults(own, action, defaults);
  const { source } = filled;
  const ownTimeout = action?.configSchema?.properties?.timeout !== undefined || !!action?.properties?.timeout;
  if (ownTimeout && own.timeout !== undefined) config = withValueAt(config, ["timeout"], own.timeout);

  const lists: { at: Address; steps: unknown[] }[] = [];
  if (action?.flow) {
    visitConfig(config, kindsOf(action), (steps, kind, at) => {
      if (kind === "steps" && Array.isArray(steps)) lists.push({ at, steps });
    });
  }
  for (const { at } of lists) config = withValueAt(config, at, []);

  const identity = source.name === undefined ? `${source.action}-${hashOf(config).slice(0, 6)}` : String(source.name);
  // The key comes from the step's own text alone, so that a change to the defaults moves none.
  if (filled.config) config = mergeConfig(filled.config, config);
  const step = { source, action, config, identity, ownTimeout, address, block, index, nested: [] };
  return { step: { ...step, key: keyOf(identity), site: "" }, lists };
}

/** A name as one part of a path, which cannot be taken for two parts or for a block. */
export function keyOf(name: string): string {
  const percent = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return BLOCK_KEYS.has(name) ? name.replace(/^./, percent) : name.replace(/[%/]/g, percent) || "%";
}

/** `key`, then `key-2`, `key-3` and so on. */
export function numbered(key: string, counts: Map<string, number>): string {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count === 1 ? key : numbered(`${key}-${count}`, counts);
}
