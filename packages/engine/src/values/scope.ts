/** A value that was made from secrets, with the form in which the journal keeps it. Scopes hold such values in this. */
export class Traced {
  constructor(
    readonly value: unknown,
    readonly stored: unknown,
  ) {}
}

export function untraced(held: unknown): unknown {
  return held instanceof Traced ? held.value : held;
}

/** Where a scope looks for what it does not hold. */
export interface Variables {
  has(name: string): boolean;
  get(name: string): unknown;
  /** The same as `get`, but leaves a `Traced` value as it is. */
  held(name: string): unknown;
  names(): string[];
}

/** A layer of variables. It keeps its writes apart, so that they can be recorded, merged or dropped. */
export class Scope implements Variables {
  writes: Map<string, unknown> | undefined;
  readonly #locals: Map<string, unknown> | undefined;

  /** `locals` are never among the writes, even when they are set again. */
  constructor(
    readonly outer?: Variables,
    locals?: Record<string, unknown>,
  ) {
    this.#locals = locals && new Map(Object.entries(locals));
  }

  has(name: string): boolean {
    return this.#locals?.has(name) || this.writes?.has(name) || (this.outer?.has(name) ?? false);
  }

  get(name: string): unknown {
    return untraced(this.held(name));
  }

  held(name: string): unknown {
    if (this.#locals?.has(name)) return this.#locals.get(name);
    return this.writes?.has(name) ? this.writes.get(name) : this.outer?.held(name);
  }

  names(): string[] {
    return [
      ...new Set([...(this.outer?.names() ?? []), ...(this.#locals?.keys() ?? []), ...(this.writes?.keys() ?? [])]),
    ];
  }

  set(name: string, value: unknown): void {
    if (this.#locals?.has(name)) this.#locals.set(name, value);
    else this.writes = (this.writes ?? new Map()).set(name, value);
  }

  merge(writes: Iterable<[string, unknown]> | undefined): void {
    if (writes) for (const [name, value] of writes) this.set(name, value);
  }
}
