import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, REPOSITORY, until } from "@catalyst/test-support";
import { build } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addSubmodule, filesIn, gitStateOf, repository } from "./fixture.js";

const RUNS = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 6),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  endOnFailure: true,
};
const warn = (message: string) => expect.unreachable(message);

/** Makes one call of a `Checkout`, and says when it begins. */
const PROGRAM = `
import { createNodeHost } from "@catalyst/host";
import { Checkout } from "./src/snapshots/checkout.ts";
const [method, ...args] = JSON.parse(process.argv[2]);
const checkout = await Checkout.around(createNodeHost(), process.cwd());
console.log("begun");
await checkout[method](...args);
`;

async function busyRepository() {
  const many = Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`d${at % 6}/f${at}`, `${at}\n`]));
  const app = await repository({ ...many, swap: "a file", ".gitignore": "*.log\n" });
  addSubmodule(app.root, app.base, "lib", { l: "1" });
  app.sh("echo staged > swap; git add swap; touch kept.log .env");
  const outfile = join(app.base, "call.mjs");
  await build({
    stdin: { contents: PROGRAM, resolveDir: join(REPOSITORY, "packages/workspace") },
    alias: { "@catalyst/host": join(REPOSITORY, "packages/host/src/index.ts") },
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    external: ["undici"],
    ...{ outfile, bundle: true, format: "esm", platform: "node" },
  });

  async function start(...call: unknown[]) {
    const child = spawn(process.execPath, [outfile, JSON.stringify(call)], {
      cwd: app.root,
      env: app.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(child, "exit");
    await Promise.race([once(child.stdout, "data"), ended]);
    return { child, ended };
  }

  /** Kills the call at random parts of the time that it takes, each time after `prepare` and before `finish`. */
  async function killAtRandom(call: unknown[], { prepare, finish }) {
    await prepare();
    const whole = await start(...call);
    const began = performance.now();
    expect(await whole.ended).toEqual([0, null]);
    const takes = performance.now() - began;
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.nat(100)), async (percent) => {
        await prepare();
        const { child, ended } = await start(...call);
        const timer = setTimeout(() => child.kill("SIGKILL"), (takes * percent) / 100);
        expect([0, null]).toContain((await ended)[0]);
        clearTimeout(timer);
        await finish();
      }),
      RUNS,
    );
  }
  return { ...app, start, killAtRandom, folder: join(app.root, ".xe/worktrees/w") };
}

test("putting files back is finished by calling it again", async () => {
  const { checkout, root, sh, killAtRandom } = await busyRepository();
  const [before, files, state] = [await checkout.take("r"), filesIn(root), gitStateOf(root)];
  sh("rm swap; mv d0 swap; rm -r d1; ln -s d2 d1; chmod +x d2/*; for f in d[345]/* lib/l; do echo x >> $f; done");
  const after = await checkout.take("r");
  await killAtRandom(["putFiles", after.tree, before.tree], {
    prepare: () => checkout.putFiles(before.tree, after.tree),
    async finish() {
      await checkout.putFiles(after.tree, before.tree);
      expect([filesIn(root), gitStateOf(root)]).toEqual([files, state]);
    },
  });
});

test("a snapshot that was cut short does not spoil the next", async () => {
  const { checkout, root, sh, git, killAtRandom } = await busyRepository();
  const state = gitStateOf(root);
  await killAtRandom(["take", "r"], {
    prepare: () => sh("for f in d0/* lib/l; do echo x >> $f; done"),
    async finish() {
      const { tree } = await checkout.take("r");
      expect(git("show", `${tree}:d0/f0`, `${tree}:lib/l`)).toBe(sh("cat d0/f0 lib/l").trim());
    },
  });
  await checkout.take("r");
  expect([readdirSync(join(root, ".git/catalyst-snapshots")), gitStateOf(root)]).toEqual([["git", "index"], state]);
  git("fsck", "--no-dangling");
});

test("a half-made worktree is made afresh, and a half-removed one goes", async () => {
  const { checkout, root, git, folder, killAtRandom } = await busyRepository();
  const [snapshot, { ".env": _, ...files }] = [await checkout.take("r"), filesIn(root)];
  const options = { settings: { copy: ["kept.log"], setup: "echo once >> setup.log" }, warn };
  const add = () => checkout.addWorktree(folder, snapshot, options);
  await killAtRandom(["addWorktree", folder, snapshot, options], {
    prepare: () => checkout.removeWorktree(folder),
    async finish() {
      await add();
      expect(filesIn(folder)).toEqual({ ...files, "setup.log": "file once\n" });
      expect(readdirSync(join(root, ".git/worktrees"))).toHaveLength(1);
    },
  });
  await killAtRandom(["removeWorktree", folder], {
    prepare: add,
    async finish() {
      await checkout.removeWorktree(folder);
      expect(readdirSync(join(root, ".xe/worktrees"))).toEqual([".gitignore"]);
      expect(readdirSync(join(root, ".git/catalyst-snapshots"))).toEqual(["git", "index"]);
      expect(git("worktree", "list").split("\n")).toHaveLength(1);
    },
  });
});

test("a setup that outlives its process is stopped before the worktree is made again", async () => {
  const { checkout, base, folder, start } = await busyRepository();
  const snapshot = await checkout.take("r");
  const setup = "echo $$ > ~/draft; mv ~/draft ~/pid; exec sleep 100";
  const { child, ended } = await start("addWorktree", folder, snapshot, { settings: { setup } });
  await until(() => existsSync(join(base, "home/pid")));
  child.kill("SIGKILL");
  await ended;
  const pid = Number(readFileSync(join(base, "home/pid"), "utf8"));
  expect(isAlive(pid)).toBe(true);
  await checkout.addWorktree(folder, snapshot, { warn });
  expect(isAlive(pid)).toBe(false);
});
