import { clip } from "./layout.js";
import { MARKS, tallyOf } from "./marks.js";
import { type Drawable, type Lane, lanesOf } from "./tree.js";

export function toMermaid(subject: Drawable): string {
  const lines = ["flowchart TD"];
  const statuses = new Map<string, string[]>();
  let count = 0;

  function write({ label, nodes }: Lane, indent: string): void {
    const inner = label ? `${indent}  ` : indent;
    if (label) lines.push(`${indent}subgraph n${count++}["${text(label)}"]`, `${inner}direction TB`);
    const ids = nodes.map(({ title, detail, status, rounds, counts, lanes }) => {
      const id = `n${count++}`;
      const head = `${status ? `${MARKS[status]?.sign} ` : ""}${text(title)}${rounds > 1 ? ` ${tallyOf({ rounds, counts })}` : ""}`;
      if (status)
        statuses
          .set(status, statuses.get(status) ?? [])
          .get(status)
          ?.push(id);
      if (lanes.length === 0) lines.push(`${inner}${id}["${head}${detail && `<br/>${text(detail)}`}"]`);
      else {
        lines.push(`${inner}subgraph ${id}["${head}${detail && ` · ${text(detail)}`}"]`, `${inner}  direction TB`);
        for (const lane of lanes) write(lane, `${inner}  `);
        lines.push(`${inner}end`);
      }
      return id;
    });
    for (const [at, { after }] of nodes.entries())
      for (const before of after) lines.push(`${inner}${ids[before]} --> ${ids[at]}`);
    if (label) lines.push(`${indent}end`);
  }

  for (const lane of lanesOf(subject)) write(lane, "  ");
  for (const [status, ids] of statuses)
    lines.push(
      `  classDef ${status} stroke:${MARKS[status]?.color},stroke-width:2px`,
      `  class ${ids.join(",")} ${status}`,
    );
  return lines.join("\n");
}

/** Mermaid reads HTML, Markdown, maths and its own directives inside a label, but not in an entity. */
function text(label: string): string {
  return clip(label, 48)
    .replace(/\p{Cc}/gu, " ")
    .replace(/["#$%&*;<>\\_`]/g, (character) => `#${character.charCodeAt(0)};`);
}
