interface Link<T> {
  item?: T;
  before?: Link<T>;
  after?: Link<T>;
}

/**
 * Things that come and go, in the order that they came. A `Set` would do, but its outgrown tables keep what has left
 * it alive until V8's next full collection.
 */
export class Roster<T> {
  readonly #ends: Link<T> = {};

  /** Gives the function that takes it off again. */
  add(item: T): () => void {
    const ends = this.#ends;
    const last = ends.before ?? ends;
    const link: Link<T> = { item, before: last, after: ends };
    last.after = ends.before = link;
    return () => {
      const { before, after } = link;
      if (!before || !after) return;
      before.after = after;
      after.before = before;
      link.item = link.before = link.after = undefined;
    };
  }

  all(): T[] {
    const items: T[] = [];
    for (let link = this.#ends.after; link && link !== this.#ends; link = link.after) items.push(link.item as T);
    return items;
  }
}
