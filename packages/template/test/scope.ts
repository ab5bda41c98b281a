import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "../src/index.js";

export const templates = createTemplates();
const host = createNodeHost();
const FILES = { "xe/product.md": "# Product" };
const LOGS = [{ level: "info" }, { level: "warning" }];

export function scopeOf(values = {}) {
  const probed = (protocol, path) =>
    `${protocol}/${path}.md` in FILES ? `${protocol}/${path}.md` : `${protocol}/${path}`;
  return {
    has: (name) => Object.hasOwn(values, name),
    get: (name) => values[name],
    names: () => Object.keys(values),
    logs: (level) => LOGS.filter((entry) => !level || entry.level === level),
    pathOf: (protocol, path, probe) => `/${probe ? probed(protocol, path) : `${protocol}/${path}`}`.replace(/\/$/, ""),
    read: (protocol, path) => FILES[probed(protocol, path)],
    limited: (work) => host.withinTime(1000, work),
  };
}

export function evaluate(source, values?) {
  return templates.parseExpression(source).evaluate(scopeOf(values));
}

export function render(text, values?, kind?) {
  const parts = templates.scan(text).map((segment) => {
    if (segment.kind === "text") return { text: segment.text };
    const value = segment.evaluate(scopeOf(values));
    return segment.kind === "path" ? { text: value } : { value, source: segment.source, raw: segment.raw };
  });
  return templates.join(parts, kind);
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}
