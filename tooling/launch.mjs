// What `npm start` and `npm test` run. It needs only Node and npm, and says what it does on stderr alone.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const tools = join(root, ".tools");
const pnpm = join(tools, "node_modules", "pnpm", "bin", "pnpm.cjs");
const cli = join(root, "packages", "cli", "bin", "catalyst.js");
const packages = readdirSync(join(root, "packages")).map((name) => join("packages", name));

/** npm's own settings leak into scripts, and would send the inner install elsewhere. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|prefix|local_prefix|location|omit|production)/i.test(name),
    ),
  ),
  PATH: [join(tools, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

/** @type {(what: string, command: string, args: string[]) => void} */
function must(what, command, args) {
  console.error(`${what}…`);
  const shell = command === "npm" && process.platform === "win32";
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: root,
    env,
    shell,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}${error?.message ?? ""}\n${what} failed.`);
  process.exit(1);
}

/** @type {(path: string) => string[]} */
function filesIn(path) {
  if (
    !existsSync(join(root, path)) ||
    /(^|[\\/])(node_modules|dist|generated|test|test-support|\.turbo|\.cache)$/.test(path)
  )
    return [];
  return statSync(join(root, path)).isDirectory()
    ? readdirSync(join(root, path)).flatMap((name) => filesIn(join(path, name)))
    : [path];
}

/**
 * Does `work` unless the content of `inputs` is as it was last time, and `products` are still there.
 * @type {(name: string, inputs: string[], products: string[], work: () => void) => void}
 */
function whenStale(name, inputs, products, work) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const stamp = join(tools, `${name}.stamp`);
  if (
    products.every((path) => existsSync(join(root, path))) &&
    existsSync(stamp) &&
    readFileSync(stamp, "utf8") === digest
  )
    return;
  work();
  writeFileSync(stamp, digest);
}

function prepare() {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const manifest = join(tools, "node_modules", "pnpm", "package.json");
  mkdirSync(tools, { recursive: true });
  if (!existsSync(manifest) || `pnpm@${JSON.parse(readFileSync(manifest, "utf8")).version}` !== packageManager) {
    must(`Installing ${packageManager}`, "npm", [
      "install",
      "--prefix",
      ".tools",
      "--no-audit",
      "--no-fund",
      packageManager,
    ]);
  }
  whenStale("install", ["pnpm-lock.yaml", "pnpm-workspace.yaml"], ["node_modules"], () =>
    must("Installing dependencies", process.execPath, [
      pnpm,
      "install",
      "--frozen-lockfile",
      "--prod=false",
      "--config.confirmModulesPurge=false",
    ]),
  );
  const built = packages
    .filter((path) => existsSync(join(root, path, "tsup.config.ts")))
    .map((path) => join(path, "dist"));
  whenStale("build", ["pnpm-lock.yaml", "tooling", ...packages], built, () =>
    must("Building", process.execPath, [pnpm, "build"]),
  );
}

/** @type {(args: string[], options: import("node:child_process").SpawnOptions) => void} */
function handOver(args, options) {
  const child = spawn(process.execPath, args, { stdio: "inherit", ...options });
  // A terminal sends Ctrl-C to the child too, and a second one would end it at once.
  process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
}

const [task, ...args] = process.argv.slice(2);
prepare();
if (task === "start" && args.length === 0) handOver([cli, "run", "examples/health-check.yaml"], { cwd: root });
else if (task === "start") handOver([cli, ...args], { cwd: process.env.INIT_CWD ?? root });
else if (task === "test")
  handOver(
    [
      join(root, "node_modules", "vitest", "vitest.mjs"),
      "run",
      ...args.map((arg) => (arg === "--fast" ? "--mode=fast" : arg)),
    ],
    { cwd: root, env },
  );
else if (task === "pnpm") handOver([pnpm, ...args], { cwd: root, env });
else if (task === "bench" || task === "soak")
  handOver([join(root, "tooling", task, "main.mjs"), ...args], { cwd: root, env });
else if (task === "simulate") handOver([join(root, "tooling", "test", task, "main.mjs"), ...args], { cwd: root, env });
