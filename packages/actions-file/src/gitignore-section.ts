export interface SectionEdit {
  header: string;
  add: string[];
  remove: string[];
}

/** Edits the lines under `# header`, up to a blank line or a comment. Every other line stays byte for byte. */
export function editSection(text: string, { header, add, remove }: SectionEdit): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const wanted = [...new Set(add)].filter((pattern) => !remove.includes(pattern));
  const start = lines.findIndex((line) => line.startsWith("#") && titleOf(line) === titleOf(header));
  const ended = (line: string): string => (line.endsWith("\n") ? line : line + lineEnd);
  if (start < 0) {
    if (wanted.length === 0) return text;
    const gap = lines.at(-1)?.trim() ? [""] : [];
    return [...lines, ...gap, `# ${header.replace(/^#+\s*/, "")}`, ...wanted].map(ended).join("");
  }
  const next = lines.findIndex((line, index) => index > start && (line.trim() === "" || line.startsWith("#")));
  const end = next < 0 ? lines.length : next;
  const kept = lines.slice(start + 1, end).filter((line) => !remove.includes(patternOf(line)));
  const added = wanted.filter((pattern) => !kept.some((line) => patternOf(line) === pattern));
  if (added.length === 0 && kept.length === end - start - 1) return text;
  const [before, after] = [lines.slice(0, start), lines.slice(end)];
  if (kept.length + added.length > 0) {
    return [...before, ...[lines[start] as string, ...kept, ...added].map(ended), ...after].join("");
  }
  // One blank line goes with the section, unless it is all that parts two others.
  if (before.at(-1)?.trim() === "" && !after[0]?.trim()) before.pop();
  else if (before.length === 0 && after[0]?.trim() === "") after.shift();
  return [...before, ...after].join("");
}

/** Git ignores the spaces that end a line, unless a backslash comes before them. */
export function patternOf(line: string): string {
  const trimmed = line.trimEnd();
  return trimmed.endsWith("\\") && line[trimmed.length] === " " ? `${trimmed} ` : trimmed;
}

function titleOf(line: string): string {
  return line.replace(/^#+/, "").trim().toLowerCase();
}
