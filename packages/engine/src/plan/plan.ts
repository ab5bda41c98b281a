import type {
  ActionMetadata,
  Address,
  AuthoredStep,
  BlockTraits,
  CodePlaybook,
  Host,
  InputParameter,
  InterceptedStep,
  KnownPlaybook,
  LoadedPlaybook,
  Playbook,
  PlaybookStep,
  StepBlock,
} from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";

/** A playbook made ready to check and to walk. */
export interface Plan {
  playbook: Playbook | CodePlaybook;
  file?: string;
  /** Finds a place in its file, where this process has read that. */
  locate?: LoadedPlaybook["locate"];
  steps: Block;
  gates?: Block;
  catch: { code: string; steps: Block }[];
  finally?: Block;
  functions: Map<string, PlanFunction>;
  /** Every step, by its site. */
  sites: Map<string, PlanStep>;
  /** The keys that steps took over from an earlier version of the playbook, by address. */
  keys: Record<string, string>;
}

export interface PlanFunction {
  definition: PlanStep;
  inputs: InputParameter[];
  steps: Block;
}

export interface Block extends StepBlock {
  steps: PlanStep[];
  /** Where it sits in its step or playbook, such as `then` or `catch.0.steps`. */
  slot: string;
  /** Whether any of its steps has `dependsOn`. */
  graph: boolean;
  owner?: PlanStep;
  /** Absent where its flow declares nothing, and for a playbook's steps and all gates. */
  traits?: BlockTraits;
}

export interface PlanStep {
  source: PlaybookStep;
  /** Its part of a path. */
  key: string;
  /** Its place in the playbook's text. A step in a loop or a function has one site and many paths. */
  site: string;
  address: Address;
  /** Absent for a call of a function, and for an unknown action. */
  action?: ActionMetadata;
  /** As authored, with an empty list in the place of each block. */
  config: unknown;
  /** The name, or else the action and its config. An edit finds the step again by this. */
  identity: string;
  /** Whether `config` is data, in which no placeholder is read. */
  literal?: boolean;
  /** The config of an effect that has no placeholder, once it has been checked. */
  constant?: { config: unknown };
  /** Whether the action enforces `timeout` itself, from its config. */
  ownTimeout: boolean;
  nested: { at: Address; block: Block }[];
  gates?: Block;
  block: Block;
  index: number;
}

/** The blocks whose steps are gates: a step's, and a playbook's. */
export const GATES = "gates";
export const OUTPUTS = "outputs";

export function isCodePlaybook(playbook: Playbook | CodePlaybook): playbook is CodePlaybook {
  return "execute" in playbook && typeof playbook.execute === "function";
}

export function blocksOf(step: PlanStep): Block[] {
  const blocks = step.nested.map(({ block }) => block);
  return step.gates ? [...blocks, step.gates] : blocks;
}

export function isGate(step: PlanStep): boolean {
  return step.block.slot === GATES;
}

/** Whether running the step twice is the same as running it once. */
export function isRepeatable({ source, action }: PlanStep): boolean {
  return source.idempotent ?? (action?.idempotent === true || action?.readOnly === true);
}

/** A step as interceptors see it. `secret` is whether a step around it is. */
export function describeStep(step: PlanStep, secret = false): InterceptedStep {
  const { source, action } = step;
  return {
    action: source.action,
    traits: action,
    secret: secret || source.secret === true,
    idempotent: isRepeatable(step),
  };
}

const authoredSteps = new WeakMap<Plan, AuthoredStep[]>();

export function authoredStepsOf(plan: Plan): AuthoredStep[] {
  const steps =
    authoredSteps.get(plan) ??
    Array.from(plan.sites.values(), (step) => ({ ...describeStep(step), source: step.source }));
  authoredSteps.set(plan, steps);
  return steps;
}

export function describePlaybook(plan: Plan, { files }: Host): KnownPlaybook {
  return { source: plan.playbook, file: plan.file && files.resolve(plan.file), steps: authoredStepsOf(plan) };
}

const RUN_WORDS = /\$run|canSandbox|canSnapshot/g;
const runWords = new WeakMap<Plan, Set<string>>();

/** Whether a playbook's text has this word anywhere. */
export function mentions(plan: Plan, word: "$run" | "canSandbox" | "canSnapshot"): boolean {
  const found = runWords.get(plan) ?? new Set(stringifyJson(plan.playbook).match(RUN_WORDS));
  runWords.set(plan, found);
  return found.has(word);
}

/** What a message calls a step. */
export function labelOf(step: PlanStep): string {
  return step.source.name ?? step.key;
}
