import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCatalyst } from "@catalyst/cli";
import { parseData } from "@catalyst/yaml/internal";
import { describe, expect, test } from "vitest";
import { CLI, REPOSITORY, tempProject } from "../../packages/cli/test/project.js";

const packages = readdirSync(join(REPOSITORY, "packages"));
const PAGES = [
  "README.md",
  ...readdirSync(join(REPOSITORY, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...packages.map((name) => `packages/${name}/README.md`),
];
const textOf = (page: string) => readFileSync(join(REPOSITORY, page), "utf8");
const blocksOf = (page: string) =>
  Array.from(textOf(page).matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm), ([, language, code]) => ({ language, code }));
const withoutCode = (page: string) => textOf(page).replace(/^```[\s\S]*?^```$/gm, "");

/** A project with the modules that a page shows under their paths. */
function projectOf(page: string) {
  const files = blocksOf(page).flatMap(({ code }) =>
    Array.from(code.matchAll(/^(?:\/\/|#) (\.xe\/\S+)\n/g), ([, file]) => [file, code]),
  );
  return tempProject(Object.fromEntries(files));
}

/** A project in which `catalyst` is on the PATH. */
function withCatalyst() {
  const project = tempProject({ "bin/catalyst": `#!/bin/sh\nexec node '${CLI}' "$@"\n` });
  chmodSync(project.path("bin/catalyst"), 0o755);
  project.env.PATH = `${project.path("bin")}:${process.env.PATH}`;
  return project;
}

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

  const data = blocksOf(page).filter(({ language }) => language === "yaml" || language === "json");
  if (data.length > 0)
    test("has playbooks, steps and settings that validate", async () => {
      const project = projectOf(page);
      const catalyst = await createCatalyst({ root: project.root, env: project.env });
      const { properties: settings } = JSON.parse((await project.catalyst("schema", "--config")).stdout);
      for (const [at, { language, code }] of data.entries()) {
        if (language === "json") {
          for (const text of code.startsWith("{\n") || code.startsWith("[\n") ? [code] : code.trim().split("\n"))
            JSON.parse(text);
          continue;
        }
        const { value } = parseData(code);
        if (!Array.isArray(value) && Object.keys(value).every((key) => key in settings)) {
          await createCatalyst({ root: tempProject({ ".xe/config.yaml": code }).root, projectActions: false });
        } else if (code.startsWith("# .claude/playbooks/")) {
          project.write("guided.yml", code);
          expect((await project.catalyst("guide", "guided.yml", "--next")).code).toBe(0);
        } else if (Array.isArray(value) || (value.steps && !value.playbook)) {
          // A few steps on their own stand for part of a playbook, whose variables and children are elsewhere.
          const part = Array.isArray(value) || !value.name;
          project.write(
            `${at}.yaml`,
            Array.isArray(value) ? `name: part\nsteps:\n${code}` : part ? `name: part\n${code}` : code,
          );
          const errors = (await catalyst.validate(`${at}.yaml`)).filter(
            ({ severity, code: kind }) =>
              severity === "error" && kind !== "PlaybookNotFound" && !(part && kind === "UnknownVariable"),
          );
          expect(errors).toEqual([]);
        }
      }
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

  const programs = blocksOf(page).filter(({ language }) => language === "js");
  if (programs.length > 0)
    test("has programs that run", () => {
      const project = withCatalyst();
      mkdirSync(project.path("node_modules/@catalyst"), { recursive: true });
      const sdk = "node_modules/@modelcontextprotocol";
      symlinkSync(join(REPOSITORY, "packages/mcp", sdk), project.path(sdk));
      for (const name of packages)
        symlinkSync(join(REPOSITORY, "packages", name), project.path(`node_modules/@catalyst/${name}`));
      for (const { code } of programs) {
        project.write("example.mjs", code);
        expect(
          spawnSync(process.execPath, ["example.mjs"], { cwd: project.root, env: project.env, encoding: "utf8" }),
        ).toMatchObject({ status: 0, stderr: "" });
      }
    });
});

test("the tutorial works as it is written", () => {
  const project = withCatalyst();
  const { env } = project;
  for (const { language, code } of blocksOf("docs/tutorial.md")) {
    if (language === "yaml") project.write(".xe/playbooks/release.yaml", code);
    for (const line of language === "sh" ? code.trim().split("\n") : []) {
      expect([line, spawnSync("sh", ["-c", line], { cwd: project.root, env }).status]).toEqual([
        line,
        Number(/# exits (\d)/.exec(line)?.[1] ?? 0),
      ]);
    }
  }
  expect(project.lines("published.log")).toEqual(["1.2.0 to web1", "1.2.0 to web2"]);
});

test("the manual's playbook in code runs", async () => {
  expect((await projectOf("docs/language.md").catalyst("run", "count", "--json")).json.outputs).toEqual({ times: 2 });
});
