import { join } from "node:path";
import { createTemplates } from "@catalyst/template";

const templates = createTemplates();

/** A `Code` property as the engine gives it to an action: with values for a run, and without them for a check. */
export function codeOf(text: string, values?: Record<string, unknown>, folder = values?.folder) {
  const scope = {
    has: (name) => name in values,
    get: (name) => values[name],
    names: () => Object.keys(values),
    pathOf: (_protocol, path) => join(folder, path),
  };
  const parts = templates.scan(text).map((segment) => {
    if (segment.kind === "text") return { text: segment.text };
    return { source: segment.source, raw: segment.raw, ...(values && { value: segment.evaluate(scope) }) };
  });
  return { parts };
}
