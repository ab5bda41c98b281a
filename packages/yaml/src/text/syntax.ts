import type { Source } from "./source.js";

/** Common causes, which the parser knows only by their effect, often a line or two later. */
const CAUSES = [
  {
    sign: /(?<=^ *)\t/,
    code: "TabIndentation",
    message: "This line is indented with a tab.",
    guidance: "Indent with ordinary spaces.",
  },
  {
    sign: /^```/,
    code: "InvalidYaml",
    message: "This is a Markdown code fence.",
    guidance: "Remove it, and the one that closes it.",
  },
  {
    sign: /(?<=^[ -]*|^[ -]*[\w.-]+:)[\u00a0\u2007\u202f\u3000]/,
    code: "InvalidYaml",
    message: "This is a special space, as in text copied from a web page.",
    guidance: "Type an ordinary space in its place.",
  },
  {
    sign: /(?<=^\s*)\/[/*]/,
    code: "InvalidYaml",
    message: "YAML has no comment of this kind.",
    guidance: 'Remove it, or begin it with "#".',
  },
];

export function reportSyntax(source: Source, position: number, reason: string): void {
  const here = source.lineAt(position);
  const lines = here.start > 0 ? [here, source.lineAt(here.start - 1)] : [here];
  const isJson = source.text.trimStart().startsWith("{");
  for (const line of lines) {
    const opening = source.text.slice(line.start, Math.min(line.end, line.start + 200));
    for (const { sign, code, message, guidance } of CAUSES) {
      const found = isJson && code === "TabIndentation" ? null : sign.exec(opening);
      if (!found) continue;
      const start = line.start + found.index;
      source.report({ start, end: start + found[0].length }, code, message, guidance);
      return;
    }
  }
  const guidance = reason.includes("escape")
    ? "In double quotes a backslash begins an escape. Use single quotes, or write two backslashes."
    : "Check the indentation, quotes and brackets on this line and the one before it.";
  source.report({ start: position, end: position + 1 }, "InvalidYaml", `This is not valid YAML: ${reason}.`, guidance);
}
