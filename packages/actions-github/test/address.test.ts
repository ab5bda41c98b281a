import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { cleanEnv, git, has, scratchFolder, writeFiles } from "@catalyst/test-support";
import { expect, test } from "vitest";
import { ACTION_REGISTRY } from "../src/index.js";

/** Where a step in a checkout with this origin sends its request, or its error. Nothing is sent. */
async function addressed(
  origin: string,
  { env: more = {}, action = "github-api", config = {}, setUp = (_root) => {} } = {},
) {
  const root = scratchFolder();
  git(root, "init");
  git(root, "remote", "add", "origin", origin);
  setUp(root);
  const env = cleanEnv({ PATH: `${root}/bin:${process.env.PATH}`, GITHUB_TOKEN: "made-up-token", ...more });
  const { spawn } = createNodeHost({ root, env });
  const fetch = async (url) => Response.json(url);
  const context = { cwd: root, env, spawn, fetch, signal: new AbortController().signal, secrets: { add() {} } };
  const step = new (await ACTION_REGISTRY[action].load())();
  return step.execute({ path: "/repos/{owner}/{repo}", ...config }, context).then(
    ({ value }) => value.body,
    (error) => error,
  );
}

const PUBLIC = "https://api.github.com/repos/acme/app";

test.each([
  ["https://me:hidden@git.example.test:8443/acme/app.git", "https://git.example.test:8443/api/v3"],
  ["git@git.example.test:acme/app.git", "https://git.example.test/api/v3"],
  ["ssh://git@git.example.test:2222/acme/app", "https://git.example.test/api/v3"],
  ["https://acme.ghe.com/acme/app", "https://api.acme.ghe.com"],
])("the origin %s is refused, until GITHUB_API_URL is %s", async (origin, api) => {
  for (const action of ["github-api", "github-repo"]) {
    const { code, message, guidance } = await addressed(origin, { action });
    expect([code, message.includes("hidden"), guidance]).toEqual([
      "GitHubHostMismatch",
      false,
      expect.stringContaining(`GITHUB_API_URL=${api}.`),
    ]);
  }
  expect(await addressed(origin, { env: { GITHUB_API_URL: api } })).toBe(`${api}/repos/acme/app`);
  expect(await addressed(origin, { config: { repository: "acme/app" } })).toBe(PUBLIC);
  expect((await addressed("https://github.com/a/b", { config: { repository: origin } })).code).toBe(
    "GitHubHostMismatch",
  );
});

test.each([
  "https://github.com/acme/app",
  "git@github.com:acme/app.git",
  "ssh://git@ssh.github.com:443/acme/app",
  "/srv/acme/app.git",
])("the origin %s is on github.com", async (origin) => expect(await addressed(origin)).toBe(PUBLIC));

test("so is one that git's insteadOf leads there", async () => {
  const setUp = (root) => git(root, "config", "url.https://github.com/.insteadOf", "gh:");
  expect(await addressed("gh:acme/app", { setUp })).toBe(PUBLIC);
});

test.skipIf(!has("ssh"))("and one that ssh's settings lead there", async () => {
  // ssh finds its settings by the account, and not by HOME.
  const ssh = execFileSync("sh", ["-c", "command -v ssh"], { encoding: "utf8" }).trim();
  const setUp = (root) => {
    writeFiles(root, {
      config: "Host work\n  HostName github.com\n",
      "bin/ssh": `#!/bin/sh\nexec ${ssh} -F ${root}/config "$@"\n`,
    });
    chmodSync(join(root, "bin/ssh"), 0o755);
  };
  expect(await addressed("git@work:acme/app.git", { setUp })).toBe(PUBLIC);
});
