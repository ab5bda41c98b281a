import { DEFAULT_LIMITS, type Diagnostic, isDiagnosticsError, type Limits } from "@catalyst/definition";
import { decodeText } from "./decode.js";
import { readEvents } from "./events.js";
import { DEEPEST, reportLimit } from "./limits.js";
import type { Node } from "./node.js";
import { Source } from "./source.js";
import { buildTree } from "./tree.js";

export interface TextOptions {
  /** The name that diagnostics give the text. */
  file?: string;
  limits?: Partial<Limits>;
}

export type Document = { source: Source; root: Node } | { unreadable: Diagnostic[] };

/** Bytes or text to a tree. A tree that could be built may still have mistakes, which are in its `source`. */
export function readDocument(input: string | Uint8Array, { file, limits: given }: TextOptions): Document {
  const limits = { ...DEFAULT_LIMITS, ...given };
  limits.nesting = Math.min(limits.nesting, DEEPEST);
  if (isLarger(input, limits.playbookBytes)) {
    const unread = new Source("", file);
    reportLimit(unread, { start: 0 }, "playbookBytes", limits);
    return { unreadable: unread.diagnostics };
  }
  try {
    const source = new Source(decodeText(input, { file }), file);
    const events = readEvents(source, limits);
    const root = events && buildTree(source, events, limits);
    return root ? { source, root } : { unreadable: source.diagnostics };
  } catch (error) {
    if (isDiagnosticsError(error)) return { unreadable: error.diagnostics };
    throw error;
  }
}

function isLarger(input: string | Uint8Array, bytes: number): boolean {
  if (input.length > bytes) return true;
  return typeof input === "string" && input.length * 3 > bytes && new TextEncoder().encode(input).length > bytes;
}
