/** Where a scope looks for what it does not hold. */
export interface Variables {
  has(name: string): boolean;
  get(name: string): unknown;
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
    if (this.#locals?.has(name)) return this.#locals.get(name);
    return this.writes?.has(name) ? this.writes.get(name) : this.outer?.get(name);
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
