import type { ActionContext, PlaybookAction } from "./action.js";
import type { PlaybookActionDependencies } from "./dependencies.js";
import type { Address, Severity } from "./diagnostic.js";
import type { PlaybookFlow } from "./flow.js";
import type { BlockTraits, FlowDeeds } from "./flow-traits.js";

/**
 * How a config property is read, where that is not as ordinary text with placeholders.
 * - `code`: arrives as `Code`, for the action to bind.
 * - `path`, `url`: a value inside authored text is confined to its place.
 * - `duration`: arrives as milliseconds.
 * - `condition`: arrives as a boolean; text without placeholders is an expression.
 * - `steps`: arrives as a `StepBlock`, to be interpolated when it runs.
 * - `deferred`: a condition that the flow evaluates later, with `FlowContext.test`.
 * - `literal`: arrives as written.
 */
export type PropertyKind = "code" | "path" | "url" | "duration" | "condition" | "steps" | "deferred" | "literal";

/** What an action class may declare with `static readonly`. */
export interface ActionTraits {
  /** The property that a scalar or a list fills. Without one, it is the whole config. */
  primaryProperty?: string;
  dependencies?: PlaybookActionDependencies;
  /** Running it twice is the same as running it once, so an interrupted attempt simply runs again. */
  idempotent?: boolean;
  /** It only reads or logs, so it cannot have undone earlier work. Implies `idempotent`. */
  readOnly?: boolean;
  /** The property that names a file to write. A step that has it is not `readOnly`, though still `idempotent`. */
  writesWith?: string;
  /**
   * A failed gate goes back to it as `context.feedback`, for up to `attempts` attempts in its config. An error of its
   * own with `repairable: true` in its metadata uses up an attempt in the same way.
   */
  agent?: boolean;
  /** It may set variables that a check cannot foresee. */
  setsVariables?: boolean;
  /** With `setsVariables`: the function that its code calls to set one. A step that never names it sets none. */
  setsWith?: string;
  /** Its steps only log or compute, and so get no line of their own in a run's progress. */
  quiet?: boolean;
  /** A playbook's function of the same name takes its place. For an action that is newer than such playbooks. */
  yields?: boolean;
  /** Keyed by property, with dots and `*` for nested ones, such as `catch.*.steps`. */
  properties?: Readonly<Record<string, PropertyKind>>;
  /** For a flow: its blocks, keyed like `properties`. Each is a property of the kind `steps`. */
  blocks?: Readonly<Record<string, BlockTraits>>;
  /** For a flow: what else it does. */
  does?: FlowDeeds;
}

/** A mistake that an action finds in its own config. */
export interface ConfigProblem {
  code: string;
  message: string;
  guidance?: string;
  /** `error` by default. */
  severity?: Severity;
  /** For a warning: what it is about may well be meant. */
  hint?: boolean;
  /** Where in the config, such as `["code"]`. */
  at?: Address;
  /** In a `code` property: the index of the part, and the place within it if it is text. */
  part?: number;
  offset?: number;
  length?: number;
}

export interface ActionClass extends ActionTraits {
  new (): PlaybookAction<never> | PlaybookFlow<never>;
  /** The name that playbooks use, where it is not the class's name in kebab case without `Action` or `Flow`. */
  actionType?: string;
  description?: string;
  configSchema?: JSONSchemaObject;
  /**
   * Finds mistakes before a run, without I/O. The config is as authored and fits the schema, except that any value may
   * be text with placeholders; `code` properties arrive as parts without values.
   */
  check?(config: never): ConfigProblem[] | Promise<ConfigProblem[]>;
  /**
   * For an `agent` action: what this step needs of the machine and does not find, such as an SDK or a key. The config
   * is as authored. A problem without a severity refuses a run only if the step is certain to run.
   */
  missing?(config: never, machine: Machine): ConfigProblem[] | Promise<ConfigProblem[]>;
  /**
   * The shape of a step's value, where its type cannot say all of it. The config is as authored, and may be wrong.
   * `declared` is what the registry derived from the type.
   */
  shapeOf?(config: never, declared: Shape): Shape;
}

/** Where a step would run. `cwd` and `variableNames` are absent where only the run can tell. */
export type Machine = Pick<ActionContext, "root" | "env" | "settings" | "playbook"> & {
  cwd?: string;
  variableNames?: string[];
  /** The currencies that the step or its playbook has a budget in. */
  budgeted?: ("usd" | "tokens")[];
};

/** What is known of a value before the run, as a JSON Schema. `{}` says nothing. */
export interface Shape extends JSONSchemaObject {
  /** For text that nearly always ends in a line break: how to get it without. */
  endsInLineBreak?: string;
}

export interface JSONSchemaObject {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JSONSchemaObject>;
  required?: string[];
  additionalProperties?: boolean | JSONSchemaObject;
  items?: JSONSchemaObject;
  anyOf?: JSONSchemaObject[];
  enum?: unknown[];
  [keyword: string]: unknown;
}

/** A compiled ajv validator that reports all errors. */
export interface ConfigValidator {
  (config: unknown): boolean;
  errors?: { instancePath: string; keyword: string; message?: string; params: Record<string, unknown> }[] | null;
}

/** All that is known of an action without loading its code. */
export interface ActionMetadata extends ActionTraits {
  description?: string;
  /** Has no `$ref`. A `code` property is a string here, and a `steps` property any list. */
  configSchema?: JSONSchemaObject;
  validate?: ConfigValidator;
  /** Whether it is a flow, not an effect. */
  flow?: boolean;
  /** Whether the class has a static `check`. */
  hasCheck?: boolean;
  /** The shape of its value, as far as its type says. */
  resultSchema?: Shape;
  /** Whether the class has a static `shapeOf`. */
  hasShapeOf?: boolean;
  /** Its class does not say whether it sets variables, and has the means to. */
  maySetVariables?: boolean;
  /** Its package's `unusableValue` marks what it makes, so a value that only looks the same is plain data. */
  marksUnusable?: boolean;
  load(): Promise<ActionClass>;
}

/** What an action package exports as `ACTION_REGISTRY`, keyed by the name that playbooks use. */
export type ActionRegistry = Readonly<Record<string, ActionMetadata>>;
