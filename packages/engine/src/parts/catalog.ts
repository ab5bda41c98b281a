import {
  type ActionClass,
  type ActionMetadata,
  type ActionRegistry,
  CatalystError,
  type PlaybookAction,
  type PlaybookFlow,
} from "@catalyst/definition";
import { traitsOf } from "@catalyst/definition/kit";
import { ACTION_REGISTRY } from "../generated/action-registry.js";

type Instance = PlaybookAction<unknown> | PlaybookFlow<unknown>;

/** An action as `registerAction` takes it: an instance, a class, or an entry of a generated registry. */
export type ActionSource = PlaybookAction<never> | PlaybookFlow<never> | ActionClass | ActionMetadata;

/** The actions that one engine knows. Each is loaded when a step first needs it. */
export class Catalog {
  readonly registry: Record<string, ActionMetadata> = Object.assign(Object.create(null), ACTION_REGISTRY);
  readonly #instances = new Map<string, Instance>();

  constructor(registries: readonly ActionRegistry[]) {
    for (const registry of registries) for (const [name, entry] of Object.entries(registry)) this.add(name, entry);
  }

  add(name: string, source: ActionSource): void {
    if (Object.hasOwn(ACTION_REGISTRY, name) && ACTION_REGISTRY[name]?.flow) {
      throw new CatalystError(`"${name}" is a built-in flow.`, "InvalidAction", "Give the action another name.");
    }
    this.#instances.delete(name);
    if (typeof source === "function") {
      this.registry[name] = metadataOf(name, source, source.prototype);
    } else if ("execute" in source || "run" in source) {
      const metadata = metadataOf(name, staticsOf(source), source);
      const own = "execute" in source ? source.dependencies : undefined;
      this.registry[name] = { ...metadata, dependencies: own ?? metadata.dependencies };
      this.#instances.set(name, source as Instance);
    } else {
      this.registry[name] = typeof source.load === "function" ? source : metadataOf(name, Object as never, source);
    }
  }

  /** The environment variables that actions keep their tokens in. */
  tokenNames(): string[] {
    const variables = Object.values(this.registry).flatMap(({ dependencies }) => dependencies?.env ?? []);
    return variables.flatMap(({ name, secret }) => (secret ? name : []));
  }

  /** The action, if it has been loaded. */
  loaded(name: string): Instance | undefined {
    return this.#instances.get(name);
  }

  async load(name: string): Promise<Instance> {
    const Action = await (this.registry[name] as ActionMetadata).load();
    const instance = this.#instances.get(name) ?? (new Action() as Instance);
    this.#instances.set(name, instance);
    return instance;
  }
}

/** A plain object has no class, and carries what would be its statics itself. */
function staticsOf(instance: object): ActionClass {
  return (instance.constructor === Object ? instance : instance.constructor) as ActionClass;
}

function metadataOf(name: string, Action: ActionClass, methods: object): ActionMetadata {
  if (!("execute" in methods || "run" in methods)) {
    const guidance = "An action needs an `execute(config, context)` method.";
    throw new CatalystError(`"${name}" is not an action.`, "InvalidAction", guidance);
  }
  const flow = !("execute" in methods);
  const traits = traitsOf(Action, flow ? "flow" : "effect");
  const method: unknown = Reflect.get(methods, flow ? "run" : "execute");
  // Variables are set through the second argument.
  const takesContext = typeof method === "function" && method.length > 1;
  return {
    ...traits,
    description: Action.description,
    configSchema: Action.configSchema,
    maySetVariables: takesContext && (traits.setsVariables ?? traits.blocks ?? traits.does) === undefined,
    marksUnusable: true,
    flow,
    hasCheck: typeof Action.check === "function",
    hasShapeOf: typeof Action.shapeOf === "function" || undefined,
    load: async () => Action,
  };
}
