import { rowsIn } from "./evidence.js";

const DIAGRAM =
  /^(graph|flowchart(-elk)?|sequenceDiagram|(class|state)Diagram(-v2)?|erDiagram|requirementDiagram|journey|gantt|pie|quadrantChart|gitGraph|mindmap|timeline|zenuml|kanban|C4(Context|Container|Component|Dynamic|Deployment)|(sankey|xychart|block|packet|architecture|radar|treemap)(-beta)?)(?![\w-])/;
const PLACEHOLDER =
  /^((todo|tbd|fixme|placeholder)(\s*[:：(-].*|\.)?|x{3,}|\.{3}|…|_+|\{.*\}|<[^<>]*>|\[[^[\]]*\]|\((todo|tbd|fill|to be).*\)|未記入|待填写)$/i;

export function mermaidProblem(text: string): string | undefined {
  const preamble = /^(\s*(---[ \t]*\n[\s\S]*?\n---|%%\{[\s\S]*?\}%%|%%.*|(```|~~~).*))*\s*/;
  return DIAGRAM.test(text.replace(preamble, ""))
    ? undefined
    : "it does not begin with a diagram type, such as flowchart";
}

export async function csvProblem(text: string): Promise<string | undefined> {
  const { parse } = await import("csv-parse/sync");
  const options = { delimiter: [",", ";", "\t", "|"], relax_column_count: true, relax_quotes: true };
  try {
    // Excel may name the separator in a line of its own.
    const records = parse(text.replace(/^"?sep=."?\n/i, ""), options);
    return records.filter((cells) => cells.some((cell) => cell.trim())).length > 1
      ? undefined
      : "it has no row under its header";
  } catch (error) {
    return `it is not CSV: ${(error as Error).message}`;
  }
}

export async function templateProblem(text: string, template = ""): Promise<string | undefined> {
  const { sectionsOf } = await import("../parse/sections.js");
  const [sections, wanted] = [sectionsOf(text), sectionsOf(template)];
  const nameOf = (title: string): string =>
    title
      .replace(/^[\d.\s]+|[*_`]/g, "")
      .trim()
      .toLowerCase();
  const squeezed = (body: string[]): string => body.join("").replace(/\s/g, "");
  if (sections.length === 0 && !isFilled(text.split("\n"))) return "it is still a placeholder";
  const unfilled = sections.filter(({ depth, title, body }, at) => {
    if ((sections[at + 1]?.depth ?? 0) > depth) return false;
    const original = wanted.find((other) => nameOf(other.title) === nameOf(title));
    return !isFilled(body) || (original !== undefined && squeezed(original.body) === squeezed(body));
  });
  const present = new Set(sections.map(({ title }) => nameOf(title)));
  // A document has a title of its own, and its own names in the place of a heading's placeholders.
  const missing = wanted.filter(
    ({ depth, title }, at) => !(at === 0 && depth === 1) && !/[{<[]/.test(title) && !present.has(nameOf(title)),
  );
  const problems = [
    ...unfilled.map(({ title }) => `"${title}" is empty or still a placeholder`),
    ...missing.map(({ title }) => `the template's "${title}" is missing`),
  ];
  return problems.join("; ") || undefined;
}

function isFilled(body: string[]): boolean {
  const text = body.join("\n").replace(/<!--[\s\S]*?-->/g, "");
  const prose = text.split("\n").filter((line) => !/^\s*\|/.test(line));
  return [...prose, ...rowsIn(text).flatMap((row) => row.split("|"))]
    .map((line) =>
      line
        .replace(/^[\s>]*([-*+]|\d+\.)?\s*(\[ \])?/, "")
        .replace(/^[*_`]+|[*_`]+$/g, "")
        .trim(),
    )
    .some((line) => /[\p{L}\p{N}]/u.test(line) && !PLACEHOLDER.test(line));
}
