import { type CodePart, textOf } from "@catalyst/definition";
import { joinPath } from "./path.js";
import type { Piece } from "./piece.js";
import { joinUrl } from "./url.js";

export function join(parts: readonly CodePart[], kind?: "path" | "url"): string {
  let begun = false;
  const pieces = parts.map((part): Piece => {
    if (!("text" in part)) return { text: textOf(part.value), confined: begun && !part.raw ? part.source : undefined };
    begun ||= part.text !== "";
    return { text: part.text };
  });
  if (kind === "path") return joinPath(pieces);
  return kind === "url" ? joinUrl(pieces) : pieces.map(({ text }) => text).join("");
}
