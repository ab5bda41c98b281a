/** Past any of these comes a quick refusal that names it. Each can be raised under `limits` in `.xe/config.yaml`. */
export interface Limits {
  /** The size of a playbook's file. */
  playbookBytes: number;
  /** Its nodes, after YAML aliases are expanded. */
  playbookNodes: number;
  /** How deep its lists and maps nest. */
  nesting: number;
  /** How deep child playbooks and function calls go. */
  callDepth: number;
  /** The size of a step's value. */
  valueBytes: number;
  /** The size of a state given to `StatePersistence.save`. */
  snapshotBytes: number;
  /** How long a regular expression may run. */
  regexMilliseconds: number;
}

const MB = 1024 * 1024;

export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze({
  playbookBytes: 10 * MB,
  playbookNodes: 1_000_000,
  nesting: 100,
  callDepth: 50,
  valueBytes: 32 * MB,
  snapshotBytes: 5 * MB,
  regexMilliseconds: 2000,
});
