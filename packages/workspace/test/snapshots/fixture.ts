import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@catalyst/host";
import { commit, git, scratchFolder, writeFiles } from "@catalyst/test-support";
import { Checkout } from "../../src/snapshots/checkout.js";

/** A repository with these files committed, or with no commit. */
export async function repository(files?: Record<string, string>, ...initFlags: string[]) {
  const base = scratchFolder({ "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  const root = join(base, "app");
  mkdirSync(root);
  git(root, "init", "-b", "main", ...initFlags);
  if (files) commit(root, files);
  const env = { PATH: process.env.PATH, HOME: join(base, "home"), GIT_CONFIG_NOSYSTEM: "1" };
  const host = createNodeHost({ root, env });
  return {
    base,
    root,
    env,
    host,
    checkout: await Checkout.around(host, root),
    git: (...args: string[]) => git(root, ...args),
    write: (more: Record<string, string | Buffer>) => writeFiles(root, more),
    read: (name: string) => readFileSync(join(root, name), "utf8"),
    sh: (script: string, cwd = root) =>
      execFileSync("bash", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }),
    namesIn: (tree: string) => git(root, "ls-tree", "-r", "-z", "--name-only", tree).split("\0").filter(Boolean),
  };
}

/** Every file, link and empty folder, read without git. Names and contents have one character for each byte. */
export function filesIn(top: string, folder = ""): Record<string, string> {
  const at = (name: string) => Buffer.concat([Buffer.from(`${top}/`), Buffer.from(name, "latin1")]);
  const children = readdirSync(at(folder), "latin1");
  if (folder && children.length === 0) return { [folder]: "empty" };
  const found = {};
  for (const name of children.filter((child) => child !== ".git").map((child) => folder + child)) {
    const stats = lstatSync(at(name));
    if (stats.isDirectory()) Object.assign(found, name === ".xe" ? {} : filesIn(top, `${name}/`));
    else if (stats.isSymbolicLink()) found[name] = `link ${readlinkSync(at(name), "latin1")}`;
    else found[name] = `${stats.mode & 0o100 ? "program" : "file"} ${readFileSync(at(name), "latin1")}`;
  }
  return found;
}

/** What belongs to the user in git. */
export function gitStateOf(root: string) {
  return {
    index: readFileSync(join(root, ".git/index"), "hex"),
    head: readFileSync(join(root, ".git/HEAD"), "utf8"),
    refs: git(root, "for-each-ref", "refs/heads", "refs/tags", "refs/stash"),
    log: git(root, "log", "--all", "--oneline"),
  };
}

export function addSubmodule(root: string, base: string, path: string, files: Record<string, string>) {
  const origin = join(base, `origin-of-${path}`);
  mkdirSync(origin);
  git(origin, "init", "-b", "main");
  commit(origin, files);
  git(root, "-c", "protocol.file.allow=always", "submodule", "add", origin, path);
  commit(root, {});
}
