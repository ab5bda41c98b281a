import type { HereDoc } from "unbash";

/**
 * What bash will do with a value besides passing it on. It runs any `$(…)` in a subscript that it meets in arithmetic
 * or in a variable's name, however that was quoted, so such places take only harmless text.
 * - `integer`: it is read as arithmetic.
 * - `name`: it is read as a variable's name.
 * - `not-array`: it would be read as a list of words if it were in brackets.
 */
export type Rule = "integer" | "name" | "not-array";

/** Where in a script a placeholder stands. */
export interface Place {
  /** `literal` is the body of a here-document whose delimiter is quoted. */
  quoting: "bare" | "double" | "single" | "ansi" | "arithmetic" | "literal";
  rule?: Rule;
  /** It is a whole word where any number of words may stand. */
  words?: boolean;
  hereDoc?: HereDoc;
  /** The command that will read it as code, such as `eval`. */
  evaluator?: string;
  /** It is part of a word that a builtin reads as a variable, as against a command inside that word. */
  inName?: boolean;
  /** It is in the replacement of a `${x/…/…}` that stands in double quotes or a here-document. */
  inQuotedReplacement?: boolean;
  namesCommand?: boolean;
  /** No reference can stand here. Says where that is. */
  impossible?: string;
}
