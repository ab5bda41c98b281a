export interface WaitOption {
  /** What `--choice` takes, and what `selected` holds. */
  key: string;
  /** What a person sees. `&` marks the hot key. */
  label?: string;
  description?: string;
  emphasis?: "recommended" | "suggested";
  /** Asks for text once this option is chosen. */
  allowText?: boolean;
}

/** Something that a step waits for. */
export interface WaitRequest {
  /** Such as `approval`, `question`, `timer` or `outcome-unknown`. */
  kind: string;
  message: string;
  /** When the wait ends by itself, in milliseconds since 1970. */
  until?: number;
  /** An approval that comes after `until` is too late. */
  expires?: boolean;
  /** An autonomous run approves it without asking. */
  automatic?: boolean;
  /** Every resume ends the wait, so that the step can look again. */
  poll?: boolean;
  options?: WaitOption[];
  /** The keys that an answer without a choice takes. */
  default?: string[];
  multiSelect?: boolean;
  header?: string;
  headerColor?: string;
  /** Background that a person can ask to see. */
  context?: string;
  /** Anything more that whoever answers needs to know. */
  details?: Record<string, unknown>;
}

export interface OpenWait extends WaitRequest {
  step: string;
}

export interface Answer {
  decision: "approve" | "reject";
  choices?: string[];
  comment?: string;
  /** Who answered. */
  by?: string;
}
