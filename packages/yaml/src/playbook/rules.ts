import { impliedMap, listAt, type MapNode, type Node, scalarAt, textAt } from "../text/node.js";
import type { Source } from "../text/source.js";
import { number, oneOf, readFields, renameKey, type Shape, text, wrongShape } from "./shape.js";

const KEYS_BY_TYPE = {
  Regex: ["pattern"],
  StringLength: ["minLength", "maxLength"],
  NumberRange: ["min", "max"],
  Custom: ["script"],
};
export const RULE_TYPES = Object.keys(KEYS_BY_TYPE);

const FIELDS = {
  type: oneOf(RULE_TYPES),
  regex: text,
  pattern: text,
  minLength: number,
  maxLength: number,
  min: number,
  max: number,
  script: text,
  code: text,
  message: text,
};

/** An input's `validation`, short or typed, as typed rules. */
export const rules: Shape = (node, _what, source) =>
  listAt(
    node,
    (node.kind === "list" ? node.items : [node]).flatMap((item) => readRule(item, source)),
  );

/** One item can hold rules of several types, which share its code and message. */
function readRule(node: Node, source: Source): MapNode[] {
  if (node.kind !== "map") return wrongShape(node, "A rule", "a map", source, 'Write it as in "- minLength: 1".') ?? [];
  const fields = readFields(node, FIELDS, "A rule", source);
  const sound = fields.entries.size === node.entries.size;
  renameKey(fields, "regex", "pattern");
  const found = Object.entries(KEYS_BY_TYPE).filter(([, keys]) => keys.some((key) => fields.entries.has(key)));
  const declared = textAt(fields, "type");
  if (sound && (declared ? !found.some(([type]) => type === declared) : found.length === 0)) {
    const keys = KEYS_BY_TYPE[declared as keyof typeof KEYS_BY_TYPE] ?? [
      "regex",
      "minLength",
      "maxLength",
      "min",
      "max",
      "script",
    ];
    source.report(node, "MissingKey", "This rule checks nothing.", `Give it ${keys.join(" or ")}.`);
  }
  return found.map(([type, keys]) => {
    const rule = impliedMap(node, { type: scalarAt(node, type) });
    for (const key of [...keys, "code", "message"]) {
      const entry = fields.entries.get(key);
      if (entry) rule.entries.set(key, entry);
    }
    return rule;
  });
}
