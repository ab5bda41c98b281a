import type { BlockTraits, FlowDeeds } from "./flow-traits.js";
import type { Playbook } from "./playbook.js";

/** A playbook's shape, for whatever draws it or compares runs with it. */
export interface PlaybookOutline {
  name: string;
  file?: string;
  reviewers?: Playbook["reviewers"];
  blocks: OutlineBlock[];
}

export interface OutlineBlock {
  /** Where it sits in its step or playbook, such as `steps`, `then`, `catch.0.steps` or `gates`. */
  slot: string;
  /** What a person would call it, such as `else` or `catch HttpTimeout`. */
  label: string;
  /** What its flow declares of it. A playbook's `catch` and `finally` have the traits of those of a `try`. */
  traits?: BlockTraits;
  steps: OutlineStep[];
}

export interface OutlineStep {
  /** Its place in its playbook, by which a run's report names it. */
  site: string;
  action: string;
  name?: string;
  /** As authored. */
  label?: string;
  effect: boolean;
  /** What its flow declares beside its blocks. */
  does?: FlowDeeds;
  /** Its primary property, as authored. */
  summary?: string;
  /** As authored, without nested steps. */
  config: unknown;
  when?: string | boolean;
  dependsOn?: string[];
  line?: number;
  blocks: OutlineBlock[];
}
