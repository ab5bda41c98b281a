import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "@catalyst/test-support";

export const PACKAGES = readdirSync(join(REPOSITORY, "packages"));
export const PAGES = [
  "README.md",
  ...readdirSync(join(REPOSITORY, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...PACKAGES.map((name) => `packages/${name}/README.md`),
];

export const textOf = (page: string) => readFileSync(join(REPOSITORY, page), "utf8");

/** `file` is the path that a block names in its first line. */
export const blocksOf = (page: string, ...languages: string[]) =>
  Array.from(textOf(page).matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm), ([, language, code]) => ({
    language,
    code,
    file: /^(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1],
  })).filter(({ language }) => languages.length === 0 || languages.includes(language));
