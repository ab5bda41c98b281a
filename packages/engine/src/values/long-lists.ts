/** What is known of the first items of a list. It stays true of any list that begins with them. */
export interface KnownStart {
  /** The size of the first `count` items. */
  measured?: { count: number; size: number };
  /** The first `count` items are stored as they are, while the run's secrets are those that `secrets` stands for. */
  plain?: { count: number; secrets: object };
}

/** A shorter list is quicker to go through again. */
const LONG = 32;

const known = new WeakMap<unknown[], KnownStart>();

/** Undefined unless an expression made the list by adding to another, as `[...found, item]` does in a loop. */
export function knownStartOf(list: unknown[]): KnownStart | undefined {
  return list.length < LONG ? undefined : known.get(list);
}

/** If `list` begins with the very items of `base`, gives a list that shares them, with `copy` of the others. */
export function sharingStart(
  list: unknown[],
  base: unknown[],
  copy: (rest: unknown[]) => unknown,
): unknown[] | undefined {
  if (base.length < LONG || list.length < base.length) return undefined;
  for (let at = 0; at < base.length; at++) if (list[at] !== base[at]) return undefined;
  const longer = base.concat(copy(list.slice(base.length)));
  known.set(longer, { ...known.get(base) });
  return longer;
}
