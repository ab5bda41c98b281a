// The `prepare` script: what makes `npm install -g <git URL>` work. It builds the CLI into `standalone/`, with all that
// it needs beside it, since npm installs none of a workspace's packages.
import { execFileSync } from "node:child_process";
import { cpSync, lstatSync, mkdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { _PACOTE_NO_PREPARE_, npm_config_user_agent = "", npm_config_global_prefix, npm_config_global } = process.env;
// npm runs this twice, the first time from within its own install, and pnpm runs it on every install.
if (_PACOTE_NO_PREPARE_ || npm_config_user_agent.startsWith("pnpm")) process.exit(0);

// npm has linked its temporary clone into the prefix, and will unpack into that link after the clone is gone.
if (npm_config_global === "true" && npm_config_global_prefix) {
  const installed = join(
    npm_config_global_prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "catalyst",
  );
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && /git-clone/.test(root)) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

const [deployed, standalone] = [join(root, ".tools", "deployed"), join(root, "standalone")];
for (const folder of [deployed, standalone]) rmSync(folder, { recursive: true, force: true });
const layout = ["--config.inject-workspace-packages=true", "--config.node-linker=hoisted"];
const deploy = ["pnpm", "--filter", "@catalyst/cli", "deploy", "--prod", ...layout, deployed];
execFileSync(process.execPath, [join(root, "tooling", "launch.mjs"), ...deploy], { stdio: ["ignore", 2, 2] });

// A copy, since npm hangs when it packs pnpm's hard links. Sources and maps are most of the size, and are never read.
const unread = /\.(map|[cm]?ts)$|[\\/]\.(bin|pnpm)$/;
cpSync(deployed, standalone, { recursive: true, filter: (path) => !unread.test(path) });
rmSync(deployed, { recursive: true });

// `catalyst init --github` names this repository's action in the workflow that it writes.
const [, repository, commit] =
  /github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?#(\w+)$/.exec(process.env.npm_package_resolved ?? "") ?? [];
if (repository)
  writeFileSync(join(standalone, "node_modules/@catalyst/playbooks/source.txt"), `${repository}@${commit}\n`);
