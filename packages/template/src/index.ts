import type { Templates } from "@catalyst/definition";
import { renderDocument } from "./document.js";
import { parseExpression } from "./expression/parse.js";
import { join } from "./join/join.js";
import { createMasker } from "./mask/masker.js";
import { scan } from "./scan.js";

/** Placeholders, expressions, secret masking and template files. None of it does I/O or reads a clock. */
export function createTemplates(): Templates {
  // The parser is called through a function, so that a bundle need not read it before then.
  return { scan, parseExpression: (source) => parseExpression(source), join, createMasker, renderDocument };
}
