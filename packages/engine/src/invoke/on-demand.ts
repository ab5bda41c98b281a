const SOURCES = Symbol("sources");

type Sources = Record<string, () => unknown>;

const getters = new Map<string, PropertyDescriptor>();

/**
 * Gives `target` properties that are worked out only when they are read, or copied by a spread. A getter in an object
 * literal would do that too, but V8 keeps it, and all that it can reach, until the next full collection.
 */
export function withOnDemand<T extends object, S extends Sources>(
  target: T,
  sources: S,
): T & { readonly [K in keyof S]: ReturnType<S[K]> } {
  Object.defineProperty(target, SOURCES, { value: sources });
  for (const name in sources) Object.defineProperty(target, name, getters.get(name) ?? getterOf(name));
  return target as T & { [K in keyof S]: ReturnType<S[K]> };
}

function getterOf(name: string): PropertyDescriptor {
  function get(this: { [SOURCES]: Sources }): unknown {
    return this[SOURCES][name]?.();
  }
  const getter = { get, enumerable: true, configurable: true };
  getters.set(name, getter);
  return getter;
}
