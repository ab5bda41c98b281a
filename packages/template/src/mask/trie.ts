interface Node<T> {
  /** The characters on the way here from the node above. */
  label: string;
  item?: T;
  /** By the first character of their labels. */
  below?: Map<number, Node<T>>;
}

/** Texts by their shared beginnings, so that a search costs about the same however many there are. */
export class Trie<T> {
  readonly #root: Node<T> = { label: "" };
  longest = 0;

  /** Of two items with one text, the first stays. */
  add(text: string, item: T): void {
    this.longest = Math.max(this.longest, text.length);
    let node = this.#root;
    for (let at = 0; at < text.length; at += node.label.length) {
      node.below ??= new Map();
      const first = text.charCodeAt(at);
      let next = node.below.get(first) ?? { label: text.slice(at) };
      let shared = 1;
      while (shared < next.label.length && next.label.charCodeAt(shared) === text.charCodeAt(at + shared)) shared++;
      if (shared < next.label.length) {
        const rest = { ...next, label: next.label.slice(shared) };
        next = { label: next.label.slice(0, shared), below: new Map([[rest.label.charCodeAt(0), rest]]) };
      }
      node.below.set(first, next);
      node = next;
    }
    node.item ??= item;
  }

  /** Calls back for every occurrence, overlapping ones too. */
  findIn(text: string, found: (item: T, start: number, end: number) => void): void {
    for (const top of this.#root.below?.values() ?? []) {
      for (let start = text.indexOf(top.label); start >= 0; start = text.indexOf(top.label, start + 1)) {
        let end = start;
        for (let node: Node<T> | undefined = top; node && text.startsWith(node.label, end); ) {
          end += node.label.length;
          if (node.item !== undefined) found(node.item, start, end);
          node = node.below?.get(text.charCodeAt(end));
        }
      }
    }
  }

  /** Where the longest ending of `text` that could grow into one of the texts begins. */
  unfinishedFrom(text: string): number | undefined {
    for (let start = Math.max(0, text.length - this.longest + 1); start < text.length; start++) {
      let end = start;
      for (let node = this.#root.below?.get(text.charCodeAt(start)); node; ) {
        const { label, below } = node;
        if (end + label.length > text.length && label.startsWith(text.slice(end))) return start;
        if (!text.startsWith(label, end)) break;
        end += label.length;
        if (end === text.length && below) return start;
        node = below?.get(text.charCodeAt(end));
      }
    }
    return undefined;
  }
}
