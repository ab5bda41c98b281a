import { DiagnosticsError } from "@catalyst/definition";
import { readDocument, type TextOptions } from "./text/document.js";
import { type Locate, locator } from "./text/locate.js";
import { asTyped, dataOf, mapAt, type Node } from "./text/node.js";

export interface DataOptions extends TextOptions {
  /**
   * Keeps the scalars of the top-level map as they were typed, as `-i key=value` would give them. Null, and whatever is
   * inside a list or an inner map, keeps its type.
   */
  scalarsAsText?: boolean;
  /** Gives an integer beyond 2^53 as a bigint. By default it is the text of its digits. */
  bigIntegers?: boolean;
}

export interface ParsedData {
  /** Null for an empty text. */
  value: unknown;
  locate: Locate;
}

/** Reads YAML or JSON data, such as inputs or settings. Throws a `DiagnosticsError` that lists every mistake. */
export function parseData(text: string | Uint8Array, options: DataOptions = {}): ParsedData {
  const document = readDocument(text, options);
  if ("unreadable" in document) throw new DiagnosticsError(document.unreadable);
  const { source, root } = document;
  if (source.diagnostics.length > 0) throw new DiagnosticsError(source.diagnostics);
  const value = dataOf(options.scalarsAsText ? withTypedText(root) : root, options.bigIntegers ?? false);
  return { value, locate: locator(source, root) };
}

function withTypedText(root: Node): Node {
  if (root.kind !== "map") return asTyped(root);
  return mapAt(
    root,
    Array.from(root.entries, ([name, { key, value }]) => [name, { key, value: asTyped(value) }]),
  );
}
