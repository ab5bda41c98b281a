import type { Placeholder, Templates } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";

/** In a what-if walk, this begins the text that stands for a value which only a real run could know. */
const MARK = "\uE000";

export function unknownValue(label: string): string {
  return `${MARK}⟨${label}⟩`;
}

/** Text with its stand-ins as a person should see them. */
export function withoutMarks(text: string): string {
  return text.replaceAll(MARK, "");
}

export function holdsUnknown(value: unknown): boolean {
  return (typeof value === "string" ? value : (stringifyJson(value) ?? "")).includes(MARK);
}

/** Templates in which whatever is worked out from an unknown value is unknown too. */
export function withUnknowns(templates: Templates): Templates {
  const lenient = (placeholder: Placeholder): Placeholder => ({
    ...placeholder,
    evaluate: (scope) => {
      const unknown = unknownValue(placeholder.source.replace(/^\$?\{\{\s*|\s*\}\}$/g, ""));
      let tainted = false;
      const get = (name: string): unknown => {
        const value = scope.get(name);
        tainted ||= holdsUnknown(value);
        return value;
      };
      try {
        const value = placeholder.evaluate({ ...scope, get });
        // A plain path can pick the known part out of a value. `{{step.length}}` would measure the stand-in itself.
        return tainted && (placeholder.kind === "expression" || /\.(length|\d+)\s*\}\}$/.test(placeholder.source))
          ? unknown
          : value;
      } catch (error) {
        // The check has passed, so a variable that is missing is one that a script would have set.
        if (tainted || (error as { code?: string }).code === "UnknownVariable") return unknown;
        throw error;
      }
    },
  });
  return {
    scan: (text) => templates.scan(text).map((segment) => (segment.kind === "text" ? segment : lenient(segment))),
    parseExpression: (source) => lenient(templates.parseExpression(source)),
    join: (parts, kind) => templates.join(parts, holdsUnknown(parts) ? undefined : kind),
    holdsStandIn: holdsUnknown,
    createMasker: () => templates.createMasker(),
    renderDocument: (template, data) => templates.renderDocument(template, data),
  };
}
