import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI, REPOSITORY } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { blocksOf, PAGES, textOf } from "./pages.js";

const withoutCode = (page: string) => textOf(page).replace(/^```[\s\S]*?^```$/gm, "");

describe.each(PAGES)("%s", (page) => {
  test("links to files and headings that exist", () => {
    const broken = Array.from(withoutCode(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        if (!existsSync(join(REPOSITORY, target))) return true;
        const headings = anchor
          ? Array.from(withoutCode(target).matchAll(/^#+ (.*)/gm), ([, title]) =>
              title
                .toLowerCase()
                .replace(/[^\w -]/g, "")
                .replaceAll(" ", "-"),
            )
          : [];
        return anchor && !headings.includes(anchor);
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  const commands = blocksOf(page).flatMap(({ code }) =>
    Array.from(code.matchAll(/^\s*(?:\$ )?catalyst (\w+)(.*)/gm), ([, name, rest]) => [name, rest.replace(/#.*/, "")]),
  );
  if (commands.length > 0)
    test("shows only commands and flags that exist", () => {
      for (const [name, rest] of commands) {
        const help = execFileSync(process.execPath, [CLI, name, "--help"], { encoding: "utf8" });
        expect(help).toContain(`Usage: catalyst ${name}`);
        for (const [flag] of rest.matchAll(/(?<= )--[\w-]+/g)) expect(help).toContain(flag);
      }
    });
});
