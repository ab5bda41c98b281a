import { CORE_SCHEMA, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import type { ScalarNode } from "./node.js";

const STYLES = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "'",
  [SCALAR_STYLE.DOUBLE_QUOTED]: '"',
  [SCALAR_STYLE.LITERAL_BLOCK]: "block",
  [SCALAR_STYLE.FOLDED_BLOCK]: "block",
} as const;

export function scalarOf(source: string, event: ScalarEvent, tag: string): ScalarNode {
  const style = STYLES[event.style];
  const text = getScalarValue(source, event);
  const quote = style === "'" || style === '"' ? 1 : 0;
  const typed = tag === "" ? style === "plain" : tag !== "!!str";
  return {
    kind: "scalar",
    start: event.valueStart - quote,
    end: event.valueEnd + quote,
    style,
    text,
    value: typed ? resolve(text) : text,
  };
}

/** An integer beyond 2^53 is a bigint if it is in plain digits. Otherwise it stays text, as does `.inf`. */
function resolve(text: string): ScalarNode["value"] {
  if (/^-?[1-9]\d{15,}$/.test(text) && !Number.isSafeInteger(Number(text))) return BigInt(text);
  const value = CORE_SCHEMA.resolveImplicitScalarTag(text).value as ScalarNode["value"];
  if (typeof value !== "number") return value;
  return Number.isFinite(value) && (Number.isSafeInteger(value) || !/^[-+]?(\d+|0[xo].*)$/.test(text)) ? value : text;
}
