import { forEachChild, type SyntaxNode } from "unbash";
import { STATUS_FUNCTION } from "./deliver.js";
import type { Edit } from "./edit.js";

/**
 * Before bash 4.1, `set -e` passes over a `[[ … ]]`, `(( … ))` or subshell that fails. These edits have a function give
 * that status again, which stops a script in just the places where a newer bash would stop it.
 */
export function strictEdits(node: SyntaxNode): Edit[] {
  // `set -e` does not reach into a substitution.
  if (node.type === "CommandExpansion" || node.type === "ArithmeticCommandExpansion") return [];
  const edits: Edit[] = [];
  forEachChild(node, (child) => void edits.push(...strictEdits(child)));
  if (node.type !== "TestCommand" && node.type !== "ArithmeticCommand" && node.type !== "Subshell") return edits;
  return [
    { start: node.pos, end: node.pos, text: "{ " },
    ...edits,
    { start: node.end, end: node.end, text: `; ${STATUS_FUNCTION} $?; }` },
  ];
}
