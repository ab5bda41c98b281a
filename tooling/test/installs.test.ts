import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { REPOSITORY } from "@catalyst/test-support";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

// Each of these installs from tarballs, outside the checkout, as a user would.
const base = realpathSync(mkdtempSync(join(tmpdir(), "catalyst-installs-")));
const tarballs: Record<string, string> = {};
const SLOW = 1_200_000;
/** The package managers need the user's registry settings, but none of those of the script that runs this test. */
const installing = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|execpath|config_(user_agent|local_prefix|global|prefix))|VITEST|NODE_(ENV|PATH|V8))/i.test(
        name,
      ),
  ),
);
const bare = { PATH: process.env.PATH, HOME: base };

const run = async (cwd: string, [command, ...args]: string[], env = bare) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
const npm = (cwd: string, ...args: string[]) =>
  run(cwd, ["npm", ...args, "--no-audit", "--no-fund", "--prefer-offline"], installing);
const example = (file: string) =>
  new RegExp(`\`\`\`js\\n// ${file}\\n([^]*?)\`\`\``).exec(
    readFileSync(join(REPOSITORY, "docs/embedding.md"), "utf8"),
  )[1];

/** Installs `wanted` in a folder. Whatever they need of one another comes from the tarballs too. */
async function install(folder: string, wanted: string[], manifest = {}) {
  const specs = (names: string[]) => Object.fromEntries(names.map((name) => [name, tarballs[name]]));
  const pinned = (group = {}) => ({ ...group, ...specs(Object.keys(group).filter((name) => name in tarballs)) });
  const dependencies = { ...pinned(manifest.dependencies), ...specs(wanted.map((name) => `@catalyst/${name}`)) };
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({
      type: "module",
      ...manifest,
      dependencies,
      devDependencies: pinned(manifest.devDependencies),
      overrides: tarballs,
    }),
  );
  await npm(folder, "install");
  return folder;
}

beforeAll(async () => {
  const pnpm = join(REPOSITORY, ".tools/node_modules/.bin/pnpm");
  await run(
    REPOSITORY,
    [
      existsSync(pnpm) ? pnpm : "pnpm",
      "--filter",
      "@catalyst/*",
      "--filter",
      "!@catalyst/test-support",
      "pack",
      "--pack-destination",
      base,
    ],
    installing,
  );
  for (const file of readdirSync(base))
    tarballs[`@catalyst/${/^catalyst-(.*)-\d/.exec(file)[1]}`] = `file:${join(base, file)}`;
}, SLOW);
afterAll(() => rmSync(base, { recursive: true, force: true }), SLOW);

/** The example, a shipped playbook that needs no account, and a playbook in TypeScript. */
async function expectWorkingCli(bin: string, exampleFile: string) {
  const project = mkdtempSync(join(base, "project-"));
  mkdirSync(join(project, "packages/a/src"), { recursive: true });
  writeFileSync(join(project, "packages/a/src/a.ts"), "one\n");
  const json = async (...args: string[]) =>
    JSON.parse(await run(project, [bin, ...args, "--json"]).catch((error) => error.stdout));
  expect((await json("run", exampleFile)).outputs).toMatchObject({ files: 1, lines: 1 });
  expect(
    (await json("validate", "start-rollout-decomposed")).diagnostics.filter(({ severity }) => severity === "error"),
  ).toEqual([]);
  writeFileSync(join(project, "package.json"), '{"scripts": {"test": "touch tested"}}');
  expect([(await json("run", "run-tests")).status, existsSync(join(project, "tested"))]).toEqual(["completed", true]);
  writeFileSync(join(project, "typed.ts"), 'export default { steps: [{ action: "return", config: 1 as number }] };');
  expect((await json("run", "typed.ts")).outputs).toEqual({ result: 1 });
  expect((await json("runs", "--temporal", "127.0.0.1:1")).error.guidance).toContain("npm install @catalyst/temporal");
  return { project, json };
}

describe("the CLI package", () => {
  const folder = join(base, "cli");
  const bin = join(folder, "node_modules/.bin/catalyst");
  beforeAll(
    () => install(folder, ["cli"], { devDependencies: { typescript: "^5.9.0", "@types/node": "^20.19.0" } }),
    SLOW,
  );

  test("runs, without the Claude SDK or Temporal", async () => {
    await expectWorkingCli(bin, join(REPOSITORY, "examples/health-check.yaml"));
    expect(["@anthropic-ai", "@temporalio"].filter((scope) => existsSync(join(folder, "node_modules", scope)))).toEqual(
      [],
    );
  });

  test("is embedded with typed events, a signal and a store of one's own, and prints nothing", async () => {
    writeFileSync(join(folder, "embed.mjs"), example("embed.mjs"));
    expect(await run(folder, ["node", "embed.mjs"])).toMatch(/^run-start\n.*completed { done: true }\n$/s);

    writeFileSync(join(folder, "two.ts"), readFileSync(join(import.meta.dirname, "released/programs/store.ts")));
    await run(folder, [
      "node_modules/.bin/tsc",
      "two.ts",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2023",
      "--types",
      "node",
    ]);
    const { stdout, stderr } = await promisify(execFile)("node", ["two.js"], { cwd: folder, env: bare });
    expect([stdout, stderr]).toEqual(["only this\n", ""]);
  });

  test(
    "takes another package's actions, which have their own copy of definition",
    async () => {
      const project = mkdtempSync(join(base, "project-"));
      const greeter = join(base, "greeter");
      await run(base, [bin, "init", "--action-package", "greeter"]);
      await npm(
        await install(greeter, [], JSON.parse(readFileSync(join(greeter, "package.json"), "utf8"))),
        "run",
        "build",
      );
      await npm(project, "install", greeter, "--prefix", ".");
      mkdirSync(join(project, ".xe"));
      writeFileSync(join(project, ".xe/config.yaml"), "actions: [greeter]");
      writeFileSync(
        join(project, "it.yaml"),
        "name: it\nsteps: [{name: a, greet: you}, {try: [greet: ' '], catch: [{code: NobodyToGreet, steps: [return: '{{a}}']}]}]",
      );
      writeFileSync(join(project, "typo.yaml"), "name: it\nsteps: [greet: {woh: you}]");

      expect(JSON.parse(await run(project, [bin, "run", "it.yaml", "--json"])).outputs).toEqual({
        result: "Hello, you!",
      });
      expect(await run(project, [bin, "validate", "typo.yaml"]).catch((error) => error.stdout)).toContain(
        'Did you mean "who"?',
      );
      for (const args of [["schema"], ["actions", "greet"]])
        expect(await run(project, [bin, ...args])).toContain("Whom to greet.");
    },
    SLOW,
  );
});

test(
  "the engine, the host, the templates and one family of actions run a playbook alone",
  async () => {
    const folder = await install(join(base, "small"), ["engine", "host", "template", "actions-bash"]);
    writeFileSync(join(folder, "small.mjs"), example("small.mjs"));
    expect(await run(folder, ["node", "small.mjs"])).toBe("Hello, world\n");
    expect(readdirSync(join(folder, "node_modules/@catalyst"))).toEqual([
      "actions-bash",
      "definition",
      "engine",
      "host",
      "template",
    ]);
    expect(["js-yaml", "ai", "commander"].filter((name) => existsSync(join(folder, "node_modules", name)))).toEqual([]);
  },
  SLOW,
);

test.skipIf(!existsSync(join(REPOSITORY, ".git")))(
  "npm install -g works from a git URL",
  async () => {
    const prefix = join(base, "prefix");
    const commit = (await run(REPOSITORY, ["git", "-c", "safe.directory=*", "rev-parse", "HEAD"])).trim();
    await npm(base, "install", "-g", "--prefix", prefix, `git+file://${REPOSITORY}#${commit}`);
    await expectWorkingCli(
      join(prefix, "bin/catalyst"),
      join(prefix, "lib/node_modules/catalyst/examples/health-check.yaml"),
    );
  },
  SLOW,
);
