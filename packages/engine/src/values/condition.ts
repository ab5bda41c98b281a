import { CatalystError, type Placeholder, type Segment } from "@catalyst/definition";

/** Throws for a condition such as `{{failures}} == 0`. That is text with a value in it, and such text is always true. */
export function refuseAlwaysTrue(segments: Segment[]): void {
  if (segments.length < 2) return;
  const authored = segments.map((segment) => (segment.kind === "text" ? segment.text.trim() : "")).join("");
  // Values could complete these letters to a word that counts as false.
  if (/^(f?a?l?s?e?|0)$/i.test(authored)) return;
  throw new CatalystError(
    "This condition is text with a placeholder in it, and such text is always true.",
    "ConditionAlwaysTrue",
    `Write one expression, without braces: ${asExpression(segments)}`,
  );
}

function asExpression(segments: Segment[]): string {
  const marked = segments.map((segment) => (segment.kind === "text" ? segment.text : `\0${operandOf(segment)}\0`));
  return marked
    .join("")
    .replace(/(["'])\0([^\0]*)\0\1/g, "$2")
    .replaceAll("\0", "")
    .trim();
}

function operandOf({ kind, source }: Placeholder): string {
  const inner = source.replace(/^\$?\{\{\s*|\s*\}\}$/g, "");
  if (/^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*$/.test(inner)) return inner;
  return kind === "expression" ? `(${inner})` : `get('${inner}')`;
}
