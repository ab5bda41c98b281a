import type { Limits } from "@catalyst/definition";
import { didYouMean } from "@catalyst/definition/kit";
import {
  type AliasEvent,
  EVENT_ID,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { reportLimit, type TextLimit } from "./limits.js";
import { isNothing, listAt, type MapNode, mapAt, type Node, type Place, type ScalarNode, scalarAt } from "./node.js";
import { reportUnquoted, withoutComment } from "./quoting.js";
import { scalarOf } from "./scalar.js";
import type { Source } from "./source.js";

const CORE_TAG = /^!!(str|int|float|bool|null|map|seq)$/;

interface Anchor {
  node: Node;
  nodes: number;
  characters: number;
  height: number;
}

class PastLimit extends Error {}

/** Builds the one document's tree. Undefined past a limit; an empty text gives a null scalar. */
export function buildTree(source: Source, events: Event[], limits: Limits): Node | undefined {
  try {
    return new TreeBuilder(source, events, limits).document();
  } catch (error) {
    if (error instanceof PastLimit) return undefined;
    throw error;
  }
}

class TreeBuilder {
  readonly #anchors = new Map<string, Anchor>();
  #next = 0;
  /** How far the text has been read. An empty node has no place of its own, so it is found from here. */
  #cursor = 0;
  // Totals count an alias at its full size, without ever expanding it.
  #nodes = 0;
  #characters = 0;
  #deepest = 0;

  constructor(
    readonly source: Source,
    readonly events: Event[],
    readonly limits: Limits,
  ) {}

  document(): Node {
    const documents: Node[] = [];
    while (this.#next++ < this.events.length) {
      const node = this.#node(0, () => ({ start: 0 }));
      if (!isNothing(node)) documents.push(node);
      this.#next++;
    }
    const [first = emptyScalarAt({ start: 0 }), second] = documents;
    if (second) {
      const guidance = 'Remove the "---" line above, or move this part to a file of its own.';
      this.source.report(second, "MultipleDocuments", "A second YAML document begins here.", guidance);
    }
    return first;
  }

  #node(depth: number, placeIfEmpty: () => Place): Node {
    const event = this.events[this.#next++] as AliasEvent | ScalarEvent | SequenceEvent | MappingEvent;
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event, depth);
    const [nodes, characters, deepest] = [this.#nodes, this.#characters, this.#deepest];
    this.#deepest = depth;
    const tag = this.source.text.slice(event.tagStart, event.tagEnd);
    let node: Node;
    if (event.type === EVENT_ID.SCALAR) {
      node = event.valueStart < 0 ? emptyScalarAt(placeIfEmpty()) : scalarOf(this.source.text, event, tag);
      this.#cursor = Math.max(this.#cursor, event.valueEnd);
      this.#count(node, 1, node.text.length, depth);
    } else {
      this.#cursor = event.start;
      this.#count(event, 1, 0, depth + 1);
      node = event.type === EVENT_ID.SEQUENCE ? this.#list(event, depth + 1) : this.#map(event, depth + 1);
    }
    if (event.anchorStart >= 0) {
      this.#anchors.set(this.source.text.slice(event.anchorStart, event.anchorEnd), {
        node,
        nodes: this.#nodes - nodes,
        characters: this.#characters - characters,
        height: this.#deepest - depth,
      });
    }
    this.#deepest = Math.max(this.#deepest, deepest);
    // YAML would drop the "!" of `bash: ! grep x` as a tag, and so reverse the command.
    return tag === "" || CORE_TAG.test(tag) ? node : this.#unquoted(event.tagStart);
  }

  #alias({ anchorStart, anchorEnd }: AliasEvent, depth: number): Node {
    const name = this.source.text.slice(anchorStart, anchorEnd);
    const place = { start: anchorStart - 1, end: anchorEnd };
    const anchor = this.#anchors.get(name);
    this.#cursor = anchorEnd;
    if (anchor) {
      this.#count(place, anchor.nodes, anchor.characters, depth + anchor.height);
      return anchor.node;
    }
    const guidance = didYouMean(name, this.#anchors.keys(), `If it is text, put it in quotes: "*${name}"`);
    this.source.report(place, "UnknownAlias", `No finished node above has the anchor "&${name}".`, guidance);
    return scalarAt(place, `*${name}`);
  }

  #list({ start }: SequenceEvent, depth: number): Node {
    const items: Node[] = [];
    while (!this.#closed()) items.push(this.#node(depth, () => this.#dash(items.length === 0)));
    return listAt({ start }, items);
  }

  #dash(first: boolean): Place {
    const dash = first ? /-/g : /^ *-(?!\S)/gm;
    dash.lastIndex = this.#cursor;
    if (dash.test(this.source.text)) this.#cursor = dash.lastIndex;
    return { start: Math.max(0, this.#cursor - 1), end: this.#cursor };
  }

  #map({ start }: MappingEvent, depth: number): Node {
    const map = mapAt({ start });
    const merged: Node[] = [];
    const placeholder = this.source.text.startsWith("{{", start);
    while (!this.#closed()) {
      const key = this.#node(depth, () => ({ start: this.#cursor }));
      const value = this.#node(depth, () => key);
      if (placeholder) continue;
      if (key.kind === "scalar" && key.text === "<<" && key.style === "plain") merged.push(value);
      else this.#add(map, key, value);
    }
    if (placeholder) return this.#unquoted(start, "}}");
    for (const value of merged) this.#merge(map, value);
    return map;
  }

  #add(map: MapNode, key: Node, value: Node): void {
    if (key.kind !== "scalar") {
      this.source.report(key, "InvalidKey", "A key must be text.", "Put it in quotes.");
      return;
    }
    const earlier = map.entries.get(key.text);
    if (!earlier) map.entries.set(key.text, { key, value });
    else {
      const message = `The key "${key.text}" is already set on line ${this.source.lineAt(earlier.key.start).number}.`;
      this.source.report(key, "DuplicateKey", message, 'Remove one, or put "- " before it if a new item begins here.');
    }
  }

  #merge(map: MapNode, value: Node): void {
    for (const other of value.kind === "list" ? value.items : [value]) {
      if (other.kind !== "map") {
        this.source.report(other, "InvalidMerge", 'Only maps can be merged with "<<".', "Give it the alias of a map.");
        continue;
      }
      for (const [name, entry] of other.entries) if (!map.entries.has(name)) map.entries.set(name, entry);
    }
  }

  /** Reports syntax that was surely meant as text, and gives that text. */
  #unquoted(start: number, closer?: string): ScalarNode {
    const rest = withoutComment(this.source.text.slice(start, Math.min(this.source.lineAt(start).end, start + 1000)));
    const close = closer ? rest.indexOf(closer) : -1;
    const text = close < 0 ? rest : rest.slice(0, close + 2);
    const place = { start, end: start + text.length };
    reportUnquoted(this.source, place);
    return { ...scalarAt(place, text), style: "plain" };
  }

  #closed(): boolean {
    if (this.events[this.#next]?.type !== EVENT_ID.POP) return false;
    this.#next++;
    return true;
  }

  #count(place: Place, nodes: number, characters: number, depth: number): void {
    this.#nodes += nodes;
    this.#characters += characters;
    this.#deepest = Math.max(this.#deepest, depth);
    if (this.#nodes > this.limits.playbookNodes) this.#refuse(place, "playbookNodes");
    if (this.#characters > this.limits.playbookBytes) this.#refuse(place, "playbookBytes");
    if (depth > this.limits.nesting) this.#refuse(place, "nesting");
  }

  #refuse(place: Place, limit: TextLimit): never {
    reportLimit(this.source, place, limit, this.limits);
    throw new PastLimit();
  }
}

function emptyScalarAt({ start, end }: Place): ScalarNode {
  return { kind: "scalar", start, end, text: "", value: null };
}
