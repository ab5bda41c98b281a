import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv, REPOSITORY, scratchFolder } from "@catalyst/test-support";
import { expect, test } from "vitest";

const manifests = readdirSync(join(REPOSITORY, "packages"))
  .map((name) => `packages/${name}/package.json`)
  .filter((file) => existsSync(join(REPOSITORY, file)));

/** The packages whose version changes, in a copy of the manifests, when this is the only changeset. */
function releasedBy(name: string, bump: string) {
  const read = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");
  const copy = scratchFolder({
    ...Object.fromEntries(
      ["package.json", "pnpm-workspace.yaml", ...manifests].map((file) => [file, read(REPOSITORY, file)]),
    ),
    ".changeset/config.json": JSON.stringify({
      ...JSON.parse(read(REPOSITORY, ".changeset/config.json")),
      changelog: false,
    }),
    ".changeset/it.md": `---\n"@catalyst/${name}": ${bump}\n---\n\nA change.\n`,
  });
  const changeset = join(REPOSITORY, "node_modules/@changesets/cli/bin.js");
  execFileSync(process.execPath, [changeset, "version"], { cwd: copy, env: cleanEnv(), stdio: "pipe" });
  return manifests
    .filter((file) => JSON.parse(read(copy, file)).version !== JSON.parse(read(REPOSITORY, file)).version)
    .map((file) => file.split("/")[1]);
}

test.each(["patch", "minor"])("a %s to definition releases only the two packages that bundle it", (bump) => {
  expect(releasedBy("definition", bump)).toEqual(["cli", "definition", "temporal"]);
});

test("a major to definition releases the action packages too", () => {
  expect(releasedBy("definition", "major")).toEqual(expect.arrayContaining(["actions-ai", "actions-bash"]));
});

// By default, changesets would give cli a major for it.
test("a minor to temporal, which is a peer of cli, releases nothing else", () => {
  expect(releasedBy("temporal", "minor")).toEqual(["temporal"]);
});
