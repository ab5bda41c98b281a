import type { INTERCEPTED_KEYS } from "./playbook.js";

/**
 * How a flow runs one of its blocks. The checks, the order of steps, `--from` and `cancel` go by this. Where a trait
 * is text, it names a property of the flow's config.
 */
export interface BlockTraits {
  /** Its steps start together, unless they have `dependsOn`. */
  parallel?: boolean;
  /** What its steps write stays within it. */
  isolated?: boolean;
  /** It runs whenever the flow does. */
  certain?: boolean;
  /** It runs last, whatever happened, and to its end even when the run is cancelled. */
  always?: boolean;
  /** It runs after another block has failed, and may handle that failure. */
  catches?: boolean;
  /** It runs if this condition holds. */
  when?: string;
  /** It runs if this condition does not hold. */
  unless?: string;
  /** It runs in rounds, each of which sees what the earlier ones wrote. */
  repeats?: boolean;
  /** It has one round for each item of this list. */
  over?: string;
  /** If this number is given, so many rounds run at a time, and each is isolated. */
  atOnce?: string;
  /** The variables that only a `deferred` property sees, after a round. */
  afterRound?: readonly string[];
  /**
   * The variables that only its steps see: a fixed name, or the one that a property gives. That with `item` holds
   * the round's item.
   */
  locals?: readonly (string | { from: string; default?: string; item?: boolean })[];
}

/** What a flow does beside running its blocks. Where a trait holds text, that names a property of its config. */
export interface FlowDeeds {
  /** It sets one variable. */
  sets?: { name: string; value: string };
  /** It runs another playbook. */
  calls?: { playbook: string; inputs: string };
  /** It makes its block a function that other steps call by this name. */
  defines?: { name: string; inputs: string };
  /** It works only with the interceptor that gives this step key a meaning. */
  needs?: (typeof INTERCEPTED_KEYS)[number];
  /** It always ends in this way. */
  ends?: "returned" | "failed";
  /** What it waits for. A wait for a person guards later steps, so it cannot be skipped or quietly edited away. */
  waits?: "person" | "time";
}
