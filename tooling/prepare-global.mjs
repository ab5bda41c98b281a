// The `prepare` script: what makes `npm install -g <git URL>` work. It builds the CLI into `standalone/`, with all that
// it needs beside it, since npm installs none of a workspace's packages.
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, rmSync, unlinkSync } from "node:fs";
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

const standalone = join(root, "standalone");
rmSync(standalone, { recursive: true, force: true });
const deploy = [
  "--filter",
  "@catalyst/cli",
  "deploy",
  "--prod",
  "--config.inject-workspace-packages=true", 
  "--config.node-linker=hoisted",
  standalone,
];
execFileSync(process.execPath, [join(root, "tooling", "launch.mjs"), "pnpm", ...deploy], { stdio: ["ignore", 2, 2] });

// None of these is read at run time, and they are most of the size.
for (const file of readdirSync(standalone, { recursive: true, encoding: "utf8" })) {
  const unread =
    /\.(map|[cm]?ts)$/.test(file) && !file.includes("@catalyst") && lstatSync(join(standalone, file)).isFile();
  if (unread) rmSync(join(standalone, file));
}
