import type { FileResult } from "./test-file.js";

export function toJUnit(files: FileResult[]): string {
  const suites = files.map(({ file, diagnostics, tests }) => {
    const cases = tests.map(({ name, problems, milliseconds }) => {
      const failure =
        problems.length > 0
          ? `<failure message="${xml(problems[0]?.split("\n")[0] ?? "")}">${xml(problems.join("\n\n"))}</failure>`
          : "";
      return `    <testcase classname="${xml(file)}" name="${xml(name)}" time="${(milliseconds / 1000).toFixed(3)}">${failure}</testcase>\n`;
    });
    const mistakes = diagnostics.map(({ line, message }) => `Line ${line}: ${message}`).join("\n");
    if (mistakes)
      cases.push(
        `    <testcase classname="${xml(file)}" name="the file can be read"><error>${xml(mistakes)}</error></testcase>\n`,
      );
    const failures = tests.filter(({ problems }) => problems.length > 0).length;
    return `  <testsuite name="${xml(file)}" tests="${cases.length}" failures="${failures}" errors="${mistakes ? 1 : 0}">\n${cases.join("")}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.join("")}</testsuites>\n`;
}

/** XML cannot hold most control characters, even escaped. */
function xml(text: string): string {
  return text
    .replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
